// The models of a comparison as pictures.
#pragma once

#include "fitting/comparison.h"

namespace kerato {

struct Portrait {
    std::string png, caption;  ///< With no picture, the caption says why.
};

/// Nothing, unless one scene draws the reference and every model. Inputs that range take their defaults.
std::optional<Portrait> portraitOf(Device& device, const Comparison& comparison);

}  // namespace kerato

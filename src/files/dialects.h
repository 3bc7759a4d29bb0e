// A hair material in the terms of other renderers.
#pragma once

#include <string>
#include <vector>

#include "model/setting.h"

namespace kerato {

struct Translation {
    std::string renderer;
    Settings parameters;            ///< A pair of numbers is held as a Range.
    std::vector<std::string> lost;  ///< the material's inputs that this renderer has no place for
};

/// The material in the terms of each renderer. What it does not set takes kerato's default.
std::vector<Translation> translations(const Settings& material);

/// A renderer's parameters as kerato's inputs. What they do not set takes that renderer's default.
Settings fromRenderer(const std::string& renderer, const Settings& parameters);

}  // namespace kerato

#pragma once

#include "model/model.h"

namespace kerato {

/// A name from the catalog, a baked texture or a fit. For anything else, the InputError says what it is.
Model loadModel(const std::string& nameOrPath);

}  // namespace kerato

// Inputs that a fit against another model finds, such as the exponent of a highlight.
#pragma once

#include "model/resolve.h"

namespace kerato {

/// The model with each input that `isFittable` turned into a constant, unless the request or the reference has it.
/// With no `against`, the reference is the model that it stands in for. A saved fit turns them back into inputs.
Model withFreeInputs(const Model& model, const std::optional<Model>& against, const Request& request);

}  // namespace kerato

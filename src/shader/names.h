// The identifiers in a shader.
#pragma once

#include "shader/shader.h"

namespace kerato {

/// kerato_hair_fast, or the name that was asked for if it is a valid one.
std::string entryPointOf(const Model& model, const std::string& asked);

/// KeratoHairFastPixel, for "kerato_hair_fast" and "pixel".
std::string typeName(const std::string& entryPoint, const std::string& role);

/// A distinct name for each node that `isVariable`, and none for the rest. The same term of several lobes takes the
/// lobe's name after its own: exponent_r and exponent_tt.
std::vector<std::string> variableNames(const Shader& shader, const std::vector<bool>& isVariable);

}  // namespace kerato

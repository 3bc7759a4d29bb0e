// The inputs that eye models share.
#pragma once

#include "model/model.h"

namespace kerato::catalog {

/// The one index that engines give the whole eye: the aqueous humor's, in Gullstrand's eye.
inline constexpr double enginesEyeIndex = 1.336;

/// The dimensions and indices, which are Navarro's by default.
const std::vector<Input>& eyeGeometry();

/// These, and then the geometry.
std::vector<Input> withEyeGeometry(std::vector<Input> inputs);

/// `x` and `y` on a disc, which by default they cover.
std::vector<Input> pointOn(const std::string& where, const std::string& radius);

/// `u` and `v`.
std::vector<Input> textureCoordinates();

Input polarAngle(const std::string& name, const std::string& whose, double high);
Input azimuthAngle(const std::string& name, const std::string& whose);
Input wavelengthInput();
Input eyeballRadiusInput();
/// A map of data.
Input imageInput(const std::string& name, const std::string& meaning);

/// A map of colors, which a PNG holds as sRGB unless it says otherwise.
Input pictureInput(const std::string& name, const std::string& meaning);

}  // namespace kerato::catalog

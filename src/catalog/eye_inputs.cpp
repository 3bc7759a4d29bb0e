#include "catalog/eye_inputs.h"

#include "eye/dispersion.h"

namespace kerato::catalog {
namespace {

/// The range leaves room for a mesh in meters, or in hundredths of a millimeter.
Input length(const std::string& name, const std::string& symbol, const std::string& meaning, double fallback) {
    return {name, symbol, meaning, "mm", 1e-5, 1e5, fallback};
}

}  // namespace

const std::vector<Input>& eyeGeometry() {
    static const std::vector<Input> inputs{
        length("cornea_radius", "cornea radius", "radius of curvature of the cornea's front, at its apex", 7.72),
        {"cornea_conic", "cornea conic", "its conic constant: 0 is a sphere, and -1 a paraboloid", "", -1, 2, -0.26},
        length("limbus_radius", "limbus radius", "where the cornea ends; light enters only inside it", 5.8),
        length("cornea_thickness", "cornea thickness", "from the cornea's front to its back, on the axis", 0.55),
        length("back_radius", "back radius", "radius of curvature of the cornea's back", 6.5),
        {"back_conic", "back conic", "its conic constant", "", -1, 2, 0.0},
        length("iris_depth", "iris depth", "from the cornea's apex to the center of the iris", 3.6),
        length("iris_radius", "iris radius", "radius of the iris", 5.5),
        {"iris_slope", "iris slope", "makes the iris a cone, whose rim lies deeper if it is positive", "degrees", -25,
         25, 0.0},
        {"eta_cornea", "η_{cornea}", "index of the cornea at 589 nm", "", 1, 2, eye::corneaIndices[2]},
        {"eta_aqueous", "η_{aqueous}", "index of the aqueous humor at 589 nm", "", 1, 2, eye::aqueousIndices[2]}};
    return inputs;
}

std::vector<Input> withEyeGeometry(std::vector<Input> inputs) {
    inputs.insert(inputs.end(), eyeGeometry().begin(), eyeGeometry().end());
    return inputs;
}

std::vector<Input> pointOn(const std::string& where, const std::string& radius) {
    std::vector<Input> inputs;
    for (const auto& [name, role] : {std::pair("x", Role::planeX), std::pair("y", Role::planeY)})
        inputs.push_back({.name = name,
                          .symbol = name,
                          .meaning = where,
                          .unit = "mm",
                          .low = -1e6,
                          .high = 1e6,
                          .fallback = 0.0,
                          .role = role,
                          .isGeometry = true,
                          .boundedBy = radius});
    return inputs;
}

std::vector<Input> textureCoordinates() {
    return {{.name = "u",
             .symbol = "u",
             .meaning = "texture coordinate, from the left",
             .high = 1,
             .fallback = 0.5,
             .role = Role::planeX,
             .isGeometry = true},
            {.name = "v",
             .symbol = "v",
             .meaning = "texture coordinate, from the top",
             .high = 1,
             .fallback = 0.5,
             .role = Role::planeY,
             .isGeometry = true}};
}

Input polarAngle(const std::string& name, const std::string& whose, double high) {
    return {.name = name,
            .symbol = name == "theta" ? "θ" : "θ_{" + name.substr(0, name.find('_')) + '}',
            .meaning = whose + " angle from +z",
            .unit = "degrees",
            .high = high,
            .fallback = 0.0,
            .isGeometry = true};
}

Input azimuthAngle(const std::string& name, const std::string& whose) {
    return {.name = name,
            .symbol = name == "phi" ? "φ" : "φ_{" + name.substr(0, name.find('_')) + '}',
            .meaning = whose + " angle from +x toward +y",
            .unit = "degrees",
            .low = -1e5,
            .high = 1e5,
            .fallback = 0.0,
            .isGeometry = true};
}

Input wavelengthInput() {
    return {.name = "wavelength",
            .symbol = "λ",
            .meaning = "disperses both indices; without it they are as given",
            .unit = "nm",
            .low = 380,
            .high = 780,
            .channels = Channels::oneOrRgb};
}

Input eyeballRadiusInput() {
    return length("eyeball_radius", "eyeball radius", "radius of the sclera, whose disc the texture coordinates span",
                  12);
}

Input pictureInput(const std::string& name, const std::string& meaning) {
    Input input = imageInput(name, meaning);
    input.channels = Channels::oneOrRgb;
    return input;
}

Input imageInput(const std::string& name, const std::string& meaning) {
    return {.name = name, .symbol = name, .meaning = meaning, .isImage = true};
}

}  // namespace kerato::catalog

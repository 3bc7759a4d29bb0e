// From a surface's inputs to what its physics takes.
#pragma once

#include "catalog/uploader.h"

namespace kerato::catalog {

inline Vector<Field> viewOf(Uploader& x) {
    return x.upload(directionOf(x["theta_o"], x.samples().valueOr("phi_o", 0)));
}

/// An albedo has no light, and gets one along the normal.
inline Vector<Field> lightOf(Uploader& x) {
    const Samples& s = x.samples();
    return x.upload(directionOf(s.valueOr("theta_i", 0), map(std::plus(), s.valueOr("phi_o", 0), s.valueOr("phi", 0))));
}

inline surface::Directions<Field> directionsOf(Uploader& x) {
    return {{{}, {}, {.uniform = 1}}, viewOf(x), lightOf(x)};
}

inline surface::Directions<Traced> directionsOf(Tracer& x) {
    x.note(
        "The vectors may be in any one space. Multiply a lobe by the light's irradiance at normal incidence, and by no "
        "cosine: that is in it already.");
    return {x.vector("normal", "the surface's unit normal", {}),
            x.vector("view", "unit vector from the surface toward the camera", {"theta_o"}),
            x.vector("light", "unit vector from the surface toward the light", {"theta_i", "phi"})};
}

inline Column cosViewOf(Uploader& x, const surface::Directions<Field>& directions) {
    return x.download(directions.view.z);
}

inline Traced cosViewOf(Tracer& /*x*/, const surface::Directions<Traced>& directions) {
    return directions.cosView();
}

inline surface::Index<Field> indexOf(Uploader& x) {
    return {x.upload(map(std::divides(), x["eta"], x["eta_outside"])),
            x.upload(map(std::divides(), x["k"], x["eta_outside"]))};
}

/// A shader's roughness may come from a black texel.
inline constexpr auto alphaOf = []<class T>(const T& roughness) {
    return named("alpha", sqr(named("floored_roughness", max(roughness, T(surface::leastRoughness)))));
};

inline surface::Alpha<Field> alphasOf(Uploader& x) {
    return {x.upload(map(alphaOf, x["roughness"])),
            x.upload(map(alphaOf, x[x.has("roughness_y") ? "roughness_y" : "roughness"]))};
}

template <class Source>
auto f0FromIndex(Source& x) {
    return map(
        []<class T>(const T& eta, const T& k, const T& outside) {
            return surface::f0Of<T>({named("relative_eta", eta / outside), named("relative_k", k / outside)});
        },
        x["eta"], x["k"], x["eta_outside"]);
}

inline Column f0Of(Uploader& x) {
    return f0FromIndex(x);
}

/// A shader takes F0, as an engine's material has it, unless it is made for an index.
inline Traced f0Of(Tracer& x) {
    if (!x.isFixed("eta") && !x.isFixed("k") && !x.isFixed("eta_outside")) return x["f0"];
    for (const char* input : {"k", "eta_outside"}) x.fix(input);
    return f0FromIndex(x);
}

}  // namespace kerato::catalog

// From an eye's inputs to what its physics takes.
#pragma once

#include "catalog/eye_inputs.h"
#include "catalog/uploader.h"
#include "eye/geometry.h"

namespace kerato::catalog {

/// Throws an InputError that names the dimensions, if they make no eye.
eye::Eye<Column> eyeOf(const Samples& samples);

/// The same check alone, and that of the eyeball where the model has one.
void checkEye(const Samples& samples);

eye::Eye<Field> uploaded(Job& job, const eye::Eye<Column>& eye);

struct SurfacePoint {
    Vector<Column> position, normal;
};

/// On the cornea, over x and y. Outside the limbus it has the limbus's height.
SurfacePoint corneaAt(const eye::Eye<Column>& eye, const Column& x, const Column& y);

/// On the cornea or the sclera, at texture coordinates.
SurfacePoint eyeballAt(const Samples& samples, const Column& u, const Column& v);

/// The dimensions and indices that a model bakes a texture for. `x` is an Uploader or a Tracer.
struct FixedEye {
    Settings settings;
    std::vector<double> key;

    template <class Source>
    explicit FixedEye(Source& x) {
        for (const Input& input : eyeGeometry()) add(input.name, x.fixed(input.name));
    }

    void add(const std::string& input, double value) {
        settings.push_back({input, value});
        key.push_back(value);
    }
};

inline constexpr const char* eyeSpace =
    "Vectors are in the eye's own frame: +z is its axis and points out of it, and +y is up.";

}  // namespace kerato::catalog

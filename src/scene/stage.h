// The lights and the camera of a picture.
//
// The world has +y up, and +z toward the camera's usual place. Lights are distant, and the camera is orthographic.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "model/setting.h"
#include "optics/vector.h"

namespace kerato::scene {

using Vector3 = Vector<double>;

/// In degrees: around +y from +z toward +x, and then up.
struct Bearing {
    double azimuth = 0, elevation = 0;
};

struct Basis {
    Vector3 right, up, forward;

    /// `forward` is the bearing's direction.
    static Basis toward(const Bearing& bearing) {
        const double sine = sinDegrees(bearing.azimuth), cosine = cosDegrees(bearing.azimuth);
        const double rise = sinDegrees(bearing.elevation), level = cosDegrees(bearing.elevation);
        return {{cosine, 0, -sine}, {-sine * rise, level, -cosine * rise}, {sine * level, rise, cosine * level}};
    }

    Vector3 toLocal(const Vector3& v) const { return {dot(v, right), dot(v, up), dot(v, forward)}; }
};

/// From +z, and from +x toward +y, in degrees.
inline std::pair<double, double> anglesOf(const Vector3& direction) {
    return {toDegrees(std::acos(std::clamp(direction.z, -1.0, 1.0))), toDegrees(std::atan2(direction.y, direction.x))};
}

struct Light {
    Bearing bearing;
    Rgb irradiance;  ///< at normal incidence

    Vector3 direction() const { return Basis::toward(bearing).forward; }
};

/// The radiance behind everything.
inline constexpr float backdrop = 0.02f;

inline constexpr std::size_t maxPictureSide = 4096, maxLights = 8, maxStrands = 100000;

struct Stage {
    std::size_t width = 1024, height = 1024;
    std::vector<Light> lights{};
    Rgb ambient{};  ///< the radiance from every direction
    Bearing camera{}, gaze{};
    double zoom = 1;
    std::optional<std::size_t> antialias{};  ///< samples along a pixel's side
    std::size_t strands = 4000;
    double curl = 1;

    /// The pixels in half of the picture's height, which is one unit of the scene at a zoom of 1.
    double pixelsPerUnit() const { return zoom * 0.5 * static_cast<double>(height); }
};

/// Linear radiance, from the top left, with each pixel's red, green and blue together.
struct Rendering {
    std::size_t width, height;
    std::vector<float> pixels;

    Rendering(std::size_t columns, std::size_t rows, float fill)
        : width(columns), height(rows), pixels(3 * columns * rows, fill) {}
};

}  // namespace kerato::scene

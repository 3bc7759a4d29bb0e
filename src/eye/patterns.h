// Illustrative patterns for the maps of an eye. Each takes texture coordinates from 0 to 1, and runs on the host.
#pragma once

#include <array>
#include <cstdint>

#include "optics/random.h"

namespace kerato::eye {

/// Smooth noise from 0 to 1, with a random value at each whole point. It repeats in x with this period.
inline double valueNoise(double x, double y, int period, int seed) {
    const auto eased = [](double f) { return sqr(f) * (3 - 2 * f); };
    const double i = std::floor(x), j = std::floor(y), s = eased(x - i), t = eased(y - j);
    const int left = (static_cast<int>(i) % period + period) % period, right = left + 1 < period ? left + 1 : 0;
    const auto alongRow = [&](double row) {
        const auto corner = [&](int column) -> double {
            return Random<float>(static_cast<float>(column + 1024 * seed), static_cast<float>(row + 1024))();
        };
        return (1 - s) * corner(left) + s * corner(right);
    };
    return (1 - t) * alongRow(j) + t * alongRow(j + 1);
}

/// Three octaves of it, with `cells` across the first.
inline double cloudNoise(double x, double y, int cells, int seed) {
    double sum = 0;
    for (const int octave : {1, 2, 4})
        sum += valueNoise(x * cells * octave, y * cells * octave, cells * octave, seed + octave) / octave;
    return sum / 1.75;
}

inline double noisePattern(double u, double v) {
    return cloudNoise(u, v, 8, 0);
}

/// The turn about the center, from 0 to 1, and the distance from it, which is 1 at the middle of an edge.
inline std::array<double, 2> polarOf(double u, double v) {
    return {std::atan2(v - 0.5, u - 0.5) / (2 * pi) + 0.5, 2 * std::hypot(u - 0.5, v - 0.5)};
}

/// The pupil's radius in the iris map, whose disc is the iris.
inline constexpr double pupilRadius = 0.3;

/// Gray, with a mean near 1: radial fibers, the ridge of the collarette with crypts outside it, and contraction
/// furrows.
inline double irisPattern(double u, double v) {
    const auto [turn, radius] = polarOf(u, v);
    const double wandering = turn + 0.006 * (valueNoise(24 * turn, 9 * radius, 24, 10) - 0.5);
    const double fibers =
        0.6 * valueNoise(150 * wandering, 4 * radius, 150, 11) + 0.4 * valueNoise(61 * wandering, 2.5 * radius, 61, 12);
    const double collarette = 0.5 + 0.09 * (valueNoise(17 * turn, 0, 17, 13) - 0.5);
    const double ridge = std::exp(-sqr((radius - collarette) / 0.035));
    const double crypts = smoothstep(0.62, 0.85, valueNoise(30 * wandering, 7 * radius, 30, 14)) *
                          std::exp(-sqr((radius - collarette - 0.13) / 0.13));
    const double furrows =
        smoothstep(0.7, 1.0, valueNoise(5 * turn, 45 * radius, 5, 15)) * smoothstep(0.68, 0.8, radius);
    return (0.35 + 1.3 * fibers + 0.35 * ridge) * (1 - 0.7 * crypts) * (1 - 0.25 * furrows) *
           smoothstep(pupilRadius, pupilRadius + 0.05, radius);
}

/// From 0 to 1. Vessels are the contours of noise that is drawn out toward the center, and they thin out before the
/// iris.
inline double veinPattern(double u, double v) {
    const auto drawnOut = [](double s, double t) {
        const auto [turn, radius] = polarOf(s, t);
        return std::array{turn + 0.035 * (cloudNoise(s, t, 10, 20) - 0.5), radius};
    };
    constexpr double step = 1e-3;
    const std::array points{drawnOut(u, v), drawnOut(u + step, v), drawnOut(u, v + step)};
    double clear = 1;
    for (const int level : {1, 2, 3}) {
        const auto contour = [&](int i) {
            return valueNoise(13 * level * points.at(i)[0], 2.0 * level * points.at(i)[1], 13 * level, 30 + level) -
                   0.5;
        };
        // Over its slope, the noise is the distance from the contour, so a vessel keeps its width.
        const double here = contour(0),
                     distance = here * step / (std::hypot(contour(1) - here, contour(2) - here) + 1e-9);
        const double presence = smoothstep(0.35, 0.7, cloudNoise(u, v, 2 + level, 40 + 8 * level));
        clear *= 1 - presence / level *
                         (0.7 * std::exp(-sqr(distance * (380 + 90 * level))) + 0.12 * std::exp(-sqr(distance * 90)));
    }
    return (1 - clear) * smoothstep(0.48, 0.85, points[0][1]);
}

inline double mottlePattern(double u, double v) {
    return cloudNoise(u, v, 6, 60);
}

/// One channel of the sclera's color: a faint mottle, and the vessels, which absorb green and blue.
inline double scleraColor(double mottle, double vein, int channel) {
    constexpr std::array byMottle{0.03, 0.05, 0.1}, byVein{0.3, 0.85, 0.85};
    return (1 - byMottle.at(channel) * mottle) * (1 - byVein.at(channel) * vein);
}

/// One channel of a normal map that tiles: the slopes of three crossing sine waves.
inline double ripplePattern(double u, double v, int channel) {
    std::array<double, 3> normal{0, 0, 1};
    for (const auto& [alongU, alongV] : {std::array{1, 2}, std::array{3, -1}, std::array{-2, 3}}) {
        const double slope = 0.2 * std::cos(2 * pi * (alongU * u + alongV * v) + alongU) / std::hypot(alongU, alongV);
        normal = {normal[0] - slope * alongU, normal[1] + slope * alongV, 1};
    }
    return 0.5 + 0.5 * normal.at(channel) / std::hypot(normal[0], normal[1], 1.0);
}

}  // namespace kerato::eye

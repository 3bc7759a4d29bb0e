// Exact importance sampling of Chiang's model (d'Eon et al. 2013 for M).
#pragma once

#include "hair/detector.h"
#include "hair/longitudinal.h"
#include "hair/path.h"

namespace kerato::hair {

/// All that is known of a fiber before a ray meets it.
template <class T>
struct Strand {
    T contrast, sigma;
    Angle<T> tilt;
    ByLobe<T> variance, deviation, tint;
};

/// A view's ray where it meets a strand.
template <class T>
struct Hit {
    Lobes<T> light;  ///< A_p with its tint
    std::array<T, 3> deflections;
    Lobes<Angle<T>> views;
};

template <class T>
KERATO_HD Hit<T> hitAt(const Strand<T>& strand, const Angle<T>& thetaO, const T& h) {
    const T cosGamma = safeSqrt((1.0f - h) * (1.0f + h));
    const Fiber<T> fiber{max(thetaO.cos, T(smallestCosTheta)), strand.contrast, strand.sigma};
    const Path<T> path = trace(fiber, {atan(h / cosGamma), {h, cosGamma}}, Attenuation::physical);
    Hit<T> hit{path.attenuation, path.deflections(), tiltedViews(thetaO, strand.tilt)};
    KERATO_UNROLL
    for (int p = 0; p < lobeCount; ++p) hit.light[p] *= strand.tint[ownerOf(p)];
    return hit;
}

template <class T>
struct SampledLight {
    Angle<T> theta;
    T phi;
    decltype(T() < T()) isAbsorbed;
};

/// Draws a light with density S, and is absorbed with the chance that is left. So every path keeps a weight of one.
template <class T, class Uniform>
KERATO_HD SampledLight<T> sampleLight(const Strand<T>& strand, const Hit<T>& hit, Uniform& uniform) {
    // The first lobe whose running sum passes the choice.
    const T choice = uniform();
    Angle<T> view = hit.views[R];
    T variance = strand.variance[R], deviation = strand.deviation[R], exit = hit.deflections[R], sum = hit.light[R];
    KERATO_UNROLL
    for (int p = TT; p < lobeCount; ++p) {
        const auto isPast = sum <= choice;
        view = {select(isPast, hit.views[p].sin, view.sin), select(isPast, hit.views[p].cos, view.cos)};
        variance = select(isPast, strand.variance[ownerOf(p)], variance);
        deviation = select(isPast, strand.deviation[ownerOf(p)], deviation);
        // An exit anywhere around the fiber stays so, whatever the detector adds.
        exit = select(isPast, p == Residual ? T(2 * pi) * uniform() : hit.deflections[ownerOf(p)] + T(halfTurnOf(p)),
                      exit);
        sum += hit.light[p];
    }

    // M is a von Mises-Fisher lobe about the mirror direction, with its azimuth forgotten.
    const T u = uniform();
    const T drop =
        min(-variance * log(u + (1.0f - u) * exp(-2.0f / variance)), T(2.0f));  // 1 − cos of the angle off it
    const T sinTheta =
        (drop - 1.0f) * view.sin + safeSqrt(drop * (2.0f - drop)) * cos(T(pi) * uniform()) * abs(view.cos);
    return {{sinTheta, safeSqrt(1.0f - sqr(sinTheta))},
            exit + logisticDetector(deviation).quantile(uniform()),
            sum <= choice};
}

}  // namespace kerato::hair

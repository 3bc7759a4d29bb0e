// N: how a fiber spreads light around itself, point by point, and the albedo, which is its integral over φ.
#pragma once

#include "hair/detector.h"
#include "hair/path.h"

namespace kerato::hair {

/// A_p D(φ − Φ_p) for one path, with φ in radians. The residual is spread evenly.
template <class T, class Distribution>
KERATO_HD Lobes<T> scatter(const Path<T>& path, const std::array<T, 3>& deflections, const Distribution& detector,
                           const T& phi) {
    return {path.attenuation[R] * detector(phi - deflections[R]),
            path.attenuation[TT] * detector(phi - T(halfTurnOf(TT)) - deflections[TT]),
            path.attenuation[TRT] * detector(phi - deflections[TRT]), path.attenuation[Residual] * T(0.5 / pi)};
}

/// N_p at one offset across the fiber.
struct NearAzimuthal {
    Detector detector;
    Attenuation attenuation;

    template <class T>
    struct Arguments {
        Fiber<T> fiber;
        Offset<T> offset;
        T deviation, phi;
    };

    template <class T>
    KERATO_HD Lobes<T> operator()(const Arguments<T>& x) const {
        const Path<T> path = trace(x.fiber, x.offset, attenuation);
        return withDetector(detector, x.deviation,
                            [&](const auto& d) { return scatter(path, path.deflections(), d, x.phi); });
    }
};

/// N_p averaged across the fiber, as a direct sum. series.h has the way to a whole row of φ.
struct FarAzimuthal {
    Detector detector;
    Attenuation attenuation;

    template <class T>
    struct Arguments {
        Fiber<T> fiber;
        T panelWidth, deviation, phi;
    };

    template <class T>
    KERATO_HD Lobes<T> operator()(const Arguments<T>& x) const {
        return withDetector(detector, x.deviation, [&](const auto& d) {
            Lobes<T> sum{T(0.0f), T(0.0f), T(0.0f), T(0.0f)};
            forEachPath(x.fiber, attenuation, x.panelWidth, [&](const Path<T>& path, const T& weight) {
                // The path at −h sends to φ what this one sends to −φ.
                const std::array<T, 3> deflections = path.deflections();
                const Lobes<T> here = scatter(path, deflections, d, x.phi),
                               mirrored = scatter(path, deflections, d, -x.phi);
                for (int p = 0; p < lobeCount; ++p) sum[p] += 0.5f * weight * (here[p] + mirrored[p]);
            });
            return sum;
        });
    }
};

template <class T>
KERATO_HD LobesAndTotal<T> tinted(const Lobes<T>& lobes, const ByLobe<T>& tint) {
    return withTotal<T>(
        {tint[R] * lobes[R], tint[TT] * lobes[TT], tint[TRT] * lobes[TRT], tint[TRT] * lobes[Residual]});
}

/// M and D each integrate to one, so the albedo of a lobe is its attenuation.
struct NearAlbedo {
    template <class T>
    struct Arguments {
        Fiber<T> fiber;
        Offset<T> offset;
        ByLobe<T> tint;
    };

    template <class T>
    KERATO_HD LobesAndTotal<T> operator()(const Arguments<T>& x) const {
        return tinted(trace(x.fiber, x.offset, Attenuation::physical).attenuation, x.tint);
    }
};

struct FarAlbedo {
    template <class T>
    struct Arguments {
        Fiber<T> fiber;
        T panelWidth;
        ByLobe<T> tint;
    };

    template <class T>
    KERATO_HD LobesAndTotal<T> operator()(const Arguments<T>& x) const {
        Lobes<T> sum{T(0.0f), T(0.0f), T(0.0f), T(0.0f)};
        forEachPath(x.fiber, Attenuation::physical, x.panelWidth, [&](const Path<T>& path, const T& weight) {
            for (int p = 0; p < lobeCount; ++p) sum[p] += weight * path.attenuation[p];
        });
        return tinted(sum, x.tint);
    }
};

}  // namespace kerato::hair

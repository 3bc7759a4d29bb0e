// The far-field N as a cosine series. N is the convolution of a smooth fiber's response with the detector, so
//
//     N_p(φ) = (a_0 + 2 Σ_k D_k a_k cos kφ) / 2π,        a_k = ½ ∫ A_p(h) cos(k Φ_p(h)) dh.
//
// The moments a_k do not depend on roughness or φ, and the filter D_k depends on roughness alone. What is left to do
// for each texel is a matrix product.
#pragma once

#include "hair/detector.h"
#include "hair/path.h"

namespace kerato::hair {

/// A run of consecutive moments for R, then for TT, then for TRT, and last, with the first run, the residual's a_0.
struct AzimuthalMoments {
    /// Short enough for the sums to stay in a kernel's registers, and for the recurrence to stay precise in float.
    static constexpr int runLength = 32;

    Attenuation attenuation;

    template <class T>
    struct Arguments {
        Fiber<T> fiber;
        T panelWidth;
        T firstTerm;  ///< a multiple of runLength
    };

    template <class T>
    KERATO_HD std::array<T, 3 * runLength + 1> operator()(const Arguments<T>& x) const {
        std::array<T, 3 * runLength + 1> moments;
        KERATO_UNROLL
        for (T& moment : moments) moment = T(0.0f);

        forEachPath(x.fiber, attenuation, x.panelWidth, [&](const Path<T>& path, const T& weight) {
            const Angle<T> zero{T(0.0f), T(1.0f)};
            std::array<Angle<T>, 3> first{zero, zero, zero};
            if (any(T(0.0f) < x.firstTerm)) {
                const std::array<T, 3> deflections = path.deflections();  // An even term does not see the pπ.
                KERATO_UNROLL
                for (int p = R; p <= TRT; ++p) first[p] = roughAngleOf(x.firstTerm * deflections[p]);
            }

            // Chebyshev's recurrence on A cos kΦ. The three lobes step together, to hide its latency.
            const std::array<Angle<T>, 3> exits = path.exits();
            std::array<T, 3> twiceCos, previous, current;
            KERATO_UNROLL
            for (int p = R; p <= TRT; ++p) {
                twiceCos[p] = 2.0f * exits[p].cos;
                current[p] = weight * path.attenuation[p] * first[p].cos;
                previous[p] = weight * path.attenuation[p] * (first[p] - exits[p]).cos;
            }
            KERATO_UNROLL
            for (int k = 0; k < runLength; ++k) {
                KERATO_UNROLL
                for (int p = R; p <= TRT; ++p) {
                    moments[p * runLength + k] += current[p];
                    previous[p] = std::exchange(current[p], twiceCos[p] * current[p] - previous[p]);
                }
            }
            if (any(x.firstTerm < T(1.0f))) moments.back() += weight * path.attenuation[Residual];
        });
        return moments;
    }
};

/// The factor on a_k cos kφ.
struct AzimuthalFilter {
    Detector detector;

    template <class T>
    struct Arguments {
        T deviation, term;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x) const {
        const T coefficient =
            withDetector(detector, x.deviation, [&](const auto& d) { return d.cosineCoefficient(x.term); });
        return {select(T(0.0f) < x.term, coefficient * T(1 / pi), T(0.5 / pi))};
    }
};

}  // namespace kerato::hair

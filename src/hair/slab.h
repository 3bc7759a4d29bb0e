// Multiple scattering in a slab of parallel fibers, by tracing paths from the view.
//
// The fibers lie in the slab's plane, at random and with no end. Depth is counted in the fibers that a ray along the
// slab's normal meets on average. Moving along the fibers meets none, so a step depends only on ψ, the ray's azimuth
// from that normal: it goes cos ψ times an exponential distance.
#pragma once

#include "hair/sampling.h"
#include "optics/random.h"

namespace kerato::hair {

/// Sums over a batch of paths.
struct SlabPaths {
    /// `everywhere` counts the paths that leave. `oneDirection` gives the density of those that leave toward the light.
    enum class Lighting : unsigned char { everywhere, oneDirection };
    Lighting lighting;

    /// The outputs: the sums of reflected, transmitted and multiply scattered light, the sums of their squares, and the
    /// number of fibers met.
    static constexpr int tallies = 3, events = 2 * tallies, outputs = events + 1;

    template <class T>
    struct Arguments {
        Strand<T> strand;
        Angle<T> thetaO, thetaI;
        T psiO, phi;  ///< radians
        T depth;
        T firstPath, endPath;
    };

    template <class T>
    KERATO_HD std::array<T, outputs> operator()(const Arguments<T>& x) const {
        std::array<T, outputs> sums;
        KERATO_UNROLL
        for (T& sum : sums) sum = T(0.0f);

        // A lane starts its next path as soon as one ends, so that no lane waits for the longest.
        const T psiI = x.psiO + x.phi, cosPsiI = cos(psiI);
        T path = x.firstPath, bounces(0.0f), z(0.0f), psi = x.psiO, lit(0.0f), litAgain(0.0f);
        Angle<T> theta = x.thetaO;
        while (any(path < x.endPath)) {
            Random<T> uniform(path, bounces);
            z -= log(uniform()) * cos(psi);  // θ and ψ point back along the ray.
            const auto isAbove = z < T(0.0f), isBelow = x.depth < z, isInside = !(isAbove || isBelow);
            const Hit<T> hit = hitAt(x.strand, theta, 2.0f * uniform() - 1.0f);
            if (lighting == Lighting::oneDirection) {
                const T toLight = max(select(T(0.0f) < cosPsiI, z, x.depth - z), T(0.0f)) / max(abs(cosPsiI), T(1e-9));
                const T direct =
                    select(isInside, nearField(x.strand, hit, x.thetaI, psiI - psi) * exp(-toLight), T(0.0f));
                lit += direct;
                litAgain += select(T(0.0f) < bounces, direct, T(0.0f));
            }
            const SampledLight<T> next = sampleLight(x.strand, hit, uniform);

            const auto isOver = !isInside || next.isAbsorbed, isLive = path < x.endPath;
            const std::array<T, tallies> scores =
                lighting == Lighting::oneDirection
                    ? std::array<T, tallies>{zeroUnless(T(0.0f) < cosPsiI, lit), zeroUnless(cosPsiI <= T(0.0f), lit),
                                             litAgain}
                    : std::array<T, tallies>{zeroUnless(isAbove, T(1.0f)), zeroUnless(isBelow, T(1.0f)),
                                             zeroUnless(!isInside && T(1.0f) < bounces, T(1.0f))};
            KERATO_UNROLL
            for (int i = 0; i < tallies; ++i) {
                sums[i] += zeroUnless(isOver && isLive, scores[i]);
                sums[tallies + i] += zeroUnless(isOver && isLive, sqr(scores[i]));
            }
            sums[events] += zeroUnless(isInside && isLive, T(1.0f));

            path += zeroUnless(isOver && isLive, T(1.0f));
            bounces = zeroUnless(!isOver, bounces + 1.0f);
            z = zeroUnless(!isOver, z);
            lit = zeroUnless(!isOver, lit);
            litAgain = zeroUnless(!isOver, litAgain);
            psi = select(isOver, x.psiO, wrapAngle(psi + next.phi + T(pi)));
            theta = {select(isOver, x.thetaO.sin, -next.theta.sin), select(isOver, x.thetaO.cos, next.theta.cos)};
        }
        return sums;
    }

  private:
    /// Chiang's S where the ray hit.
    template <class T>
    KERATO_HD static T nearField(const Strand<T>& strand, const Hit<T>& hit, const Angle<T>& thetaI, const T& phi) {
        T sum(0.0f);
        KERATO_UNROLL
        for (int p = 0; p < lobeCount; ++p) {
            const int own = ownerOf(p);
            const T n = p == Residual
                            ? T(0.5 / pi)
                            : logisticDetector(strand.deviation[own])(phi - hit.deflections[own] - T(halfTurnOf(p)));
            sum += hit.light[p] * n * longitudinal(thetaI, hit.views[p], strand.variance[own]);
        }
        return sum;
    }
};

}  // namespace kerato::hair

// Light in flat layers of scattering tissue, by tracing paths from a narrow beam (Wang, Jacques and Zheng 1995).
//
// Depth is counted as optical depth from the top, in which every layer is alike. Only the way sideways needs their
// thickness. The layers share one index, and there is none behind them.
#pragma once

#include "optics/fresnel.h"
#include "optics/phase.h"
#include "optics/random.h"
#include "optics/vector.h"

namespace kerato::eye {

inline constexpr int layerCount = 3;

template <class T>
struct Layer {
    T albedo, opticalDepth, g, thickness;
};

template <class T>
using Layers = std::array<Layer<T>, layerCount>;

/// A direction outside the tissue, and what it becomes inside. Both point out.
template <class T>
struct Refracted {
    Angle<T> theta;
    T transmitted;
};

template <class T>
KERATO_HD Refracted<T> refracted(const Angle<T>& theta, const T& eta) {
    const Fresnel<T> f = fresnelEntering(theta.cos, named("contrast", sqr(eta) - 1.0f));
    const T inverse = named("inverse_eta", 1.0f / eta);
    return {{named("sin_inside", theta.sin * inverse), named("cos_inside", max(f.etaCosRefracted * inverse, T(1e-6)))},
            named("transmitted", f.transmitted)};
}

/// Reflected light is counted within rings about the beam, whose radii grow by a third of an octave.
inline constexpr int ringCount = 64;

KERATO_HD constexpr float ringRadius(int ring) {
    return std::array<float, 3>{1.0f, 1.259921f, 1.587401f}[ring % 3] * static_cast<float>(1 << (ring / 3));
}

/// Sums over a batch of paths, of the light that got in.
template <bool WithRings>
struct TissuePaths {
    enum Output : unsigned char { reflected, transmitted, towardView, firstRing };
    static constexpr int outputs = firstRing + (WithRings ? ringCount : 0);

    template <class T>
    struct Arguments {
        Layers<T> layers;
        T eta;
        Angle<T> theta, viewTheta, phi;
        T smallestRing;
        T firstPath, endPath;
    };

    template <class T>
    KERATO_HD std::array<T, outputs> operator()(const Arguments<T>& a) const {
        std::array<T, outputs> sums;
        KERATO_UNROLL
        for (T& sum : sums) sum = T(0.0f);

        // z points down into the tissue, and the light comes from +x.
        const Stack<T> stack(a.layers);
        // Light that grazes gets in at the critical angle, where a clear layer would hold it for ever.
        const T cosLight = max(a.theta.cos, min(a.eta - 1.0f, T(0.003)));
        const Refracted<T> light = refracted<T>({safeSqrt(1.0f - sqr(cosLight)), cosLight}, a.eta),
                           view = refracted(a.viewTheta, a.eta);
        const Vector<T> beam{-light.theta.sin, T(0.0f), light.theta.cos};
        const Vector<T> toView{view.theta.sin * a.phi.cos, view.theta.sin * a.phi.sin, -view.theta.cos};
        const T leavingContrast = 1.0f / sqr(a.eta) - 1.0f;

        // A lane starts its next path as soon as one ends, so that no lane waits for the longest.
        T path = a.firstPath, step(0.0f), depth(0.0f), x(0.0f), y(0.0f), seen(0.0f);
        Vector<T> direction = beam;
        while (any(path < a.endPath)) {
            Random<T> uniform(path, step);
            const T length = -log(uniform()), aim = depth + length * direction.z;
            const auto isAtTop = aim < T(0.0f), isAtBottom = stack.bottom() < aim, isInside = !(isAtTop || isAtBottom);
            const T reached = min(max(aim, T(0.0f)), stack.bottom());
            if constexpr (WithRings) {
                const T distance = stack.distance(depth, reached, direction.z, length, isInside);
                x += distance * direction.x;
                y += distance * direction.y;
            }
            depth = reached;

            const T albedo = stack.at(depth, &Layer<T>::albedo), g = stack.at(depth, &Layer<T>::g);
            seen += select(
                isInside, albedo * henyeyGreenstein(dot(direction, toView), g) * exp(-depth / view.theta.cos), T(0.0f));
            const T chance = uniform();
            const auto isOver =
                chance < select(isInside, 1.0f - albedo, fresnel(abs(direction.z), leavingContrast).transmitted) ||
                T(mostSteps) < step;

            const auto isDone = isOver && path < a.endPath;
            sums[reflected] += zeroUnless(isDone && isAtTop, T(1.0f));
            sums[transmitted] += zeroUnless(isDone && isAtBottom, T(1.0f));
            sums[towardView] += zeroUnless(isDone, seen);
            if (WithRings && any(isDone && isAtTop)) {
                const T radius = select(isDone && isAtTop, sqrt(sqr(x) + sqr(y)) / a.smallestRing, T(1e30));
                KERATO_UNROLL
                for (int ring = firstRing; ring < outputs; ++ring)
                    sums[ring] += zeroUnless(radius < T(ringRadius(ring - firstRing)), T(1.0f));
            }

            const Vector<T> mirrored{direction.x, direction.y, -direction.z};
            direction = select(isOver, beam, select(isInside, scattered(direction, g, uniform), mirrored));
            path += zeroUnless(isDone, T(1.0f));
            step = zeroUnless(!isOver, step + 1.0f);
            depth = zeroUnless(!isOver, depth);
            x = zeroUnless(!isOver, x);
            y = zeroUnless(!isOver, y);
            seen = zeroUnless(!isOver, seen);
        }
        sums[towardView] = sums[towardView] * view.transmitted / (sqr(a.eta) * view.theta.cos);
        return sums;
    }

  private:
    /// Floats soon stop counting past it. Only a path that is trapped in a nearly clear layer gets so far.
    static constexpr float mostSteps = 1 << 23;

    template <class T>
    class Stack {
      public:
        KERATO_HD explicit Stack(const Layers<T>& layers) : layers_(layers) {
            T sum(0.0f);
            KERATO_UNROLL
            for (int i = 0; i < layerCount; ++i) {
                bottoms_[i] = sum += layers[i].opticalDepth;
                // From here on `thickness` is the mean free path.
                layers_[i].thickness = layers[i].thickness / max(layers[i].opticalDepth, T(1e-20));
            }
        }

        KERATO_HD T bottom() const { return bottoms_[layerCount - 1]; }

        KERATO_HD T at(const T& depth, T Layer<T>::* member) const {
            T value = layers_[layerCount - 1].*member;
            KERATO_UNROLL
            for (int i = layerCount - 2; i >= 0; --i) value = select(depth <= bottoms_[i], layers_[i].*member, value);
            return value;
        }

        /// In millimeters, of a step between two optical depths. A level one stays in its layer, and has its length.
        template <class Mask>
        KERATO_HD T distance(const T& from, const T& to, const T& slope, const T& length, const Mask& isWhole) const {
            T height(0.0f);
            KERATO_UNROLL
            for (int i = 0; i < layerCount; ++i) {
                const auto within = [&](const T& depth) {
                    return min(max(depth, bottoms_[i] - layers_[i].opticalDepth), bottoms_[i]);
                };
                height += layers_[i].thickness * abs(within(to) - within(from));
            }
            return select(isWhole && abs(slope) < T(1e-3), length * at(to, &Layer<T>::thickness),
                          height / max(abs(slope), T(1e-20)));
        }

      private:
        Layers<T> layers_;
        std::array<T, layerCount> bottoms_;
    };

    /// The two axes across the direction are those of Duff et al. 2017, which need no branch.
    template <class T>
    KERATO_HD static Vector<T> scattered(const Vector<T>& d, const T& g, Random<T>& uniform) {
        const T cosine = henyeyGreensteinQuantile(uniform(), g), sine = safeSqrt(1.0f - sqr(cosine));
        const Angle<T> around = roughAngleOf(T(2 * pi) * uniform());
        const T sign = select(d.z < T(0.0f), T(-1.0f), T(1.0f)), k = -1.0f / (sign + d.z), shear = d.x * d.y * k;
        const Vector<T> first{1.0f + sign * sqr(d.x) * k, sign * shear, -sign * d.x},
            second{shear, sign + sqr(d.y) * k, -d.y};
        return normalized(cosine * d + (sine * around.cos) * first + (sine * around.sin) * second);
    }
};

}  // namespace kerato::eye

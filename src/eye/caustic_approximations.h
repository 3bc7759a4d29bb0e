// What a shader takes for the irradiance on the iris.
#pragma once

#include "optics/vector.h"

namespace kerato::eye {

/// A point of the iris, in iris radii, as the light sees it.
template <class T>
struct LitPoint {
    T toward;  ///< the point's position, dotted with the light's direction
    T radiusSquared;
    T cosTheta;  ///< of the light from the eye's axis
};

template <class T>
KERATO_HD LitPoint<T> litPoint(const T& x, const T& y, const Vector<T>& light) {
    return {named("toward", x * light.x + y * light.y), named("radius2", sqr(x) + sqr(y)), light.z};
}

template <class T>
KERATO_HD T sinThetaOf(const LitPoint<T>& point) {
    return named("sin_theta", sqrt(max(1.0f - sqr(point.cosTheta), T(1e-12))));
}

/// The point in a frame that is turned so that the light is on the +x side. The caustic is even in y.
template <class T>
KERATO_HD T turnedX(const LitPoint<T>& point) {
    return named("turned_x", point.toward / sinThetaOf(point));
}

template <class T>
KERATO_HD T turnedY(const LitPoint<T>& point) {
    return named("turned_y", sqrt(max(point.radiusSquared - sqr(turnedX(point)), T(0.0f))));
}

/// Unreal's term: a Phong lobe about the iris's normal, bent toward the opposite of the cornea's.
struct UnrealIris {
    template <class T>
    struct Constants {
        T base, gain, grazingPower, frontalPower, concavityScale, concavityPower;
    };

    template <class T>
    struct Arguments {
        T radius;  ///< in iris radii
        Vector<T> normal, light;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& a, const Constants<T>& c) const {
        const T facing = named("facing", saturate(a.light.z));
        const T power = named("power", c.grazingPower + (c.frontalPower - c.grazingPower) * facing);
        const T bend = named("bend", safePow(c.concavityScale * a.radius, c.concavityPower));
        const Vector<T> bent =
            named("bent", Vector<T>{-(bend * a.normal.x), -(bend * a.normal.y), 1.0f - bend * (1.0f + a.normal.z)});
        const T cosine =
            named("cos_caustic",
                  saturate(dot(bent, a.light) * named("inverse_length", inverseSqrt(max(dot(bent, bent), T(1e-12))))));
        return {facing * (c.base + c.gain * (power + 1.0f) * safePow(cosine, power))};
    }
};

/// A picture of the caustic, turned to the light and faded in as that moves to the side.
struct MaskedCaustic {
    /// The picture is the exact irradiance for a light at this angle.
    static constexpr double degrees = 70;

    template <class T>
    struct Constants {
        T frontal, strength, fade;
    };

    template <class T>
    struct Arguments {
        T cosTheta, mask;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& a, const Constants<T>& c) const {
        // The last factor is the light going behind the eye, at 120°.
        const T side = named("side", safePow(saturate(1.0f - a.cosTheta), c.fade) * saturate(1.0f + 2.0f * a.cosTheta));
        return {c.frontal * sqr(named("facing", saturate(a.cosTheta))) + c.strength * side * a.mask};
    }
};

/// A volume over the turned x and y and the light's angle.
struct TabulatedCaustic {
    static constexpr std::array<unsigned, 3> size{56, 26, 45};

    /// sin(θ/2) is nearly even in θ, and takes no inverse cosine. It reaches 1 here at 120°.
    template <class T>
    static T alongTheta(const T& cosTheta) {
        return sqrt(saturate(T(2.0 / 3) * (1.0f - cosTheta)));
    }

    /// Its inverse, in degrees.
    static double thetaAt(double fraction) { return toDegrees(std::acos(1 - 1.5 * sqr(fraction))); }

    template <class T>
    struct Constants {
        T gain;
    };

    template <class T>
    struct Arguments {
        T texel;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& a, const Constants<T>& c) const {
        return {c.gain * a.texel};
    }
};

}  // namespace kerato::eye

// How a real-time model is reached: from angles, by the commands, and from vectors, by a shader.
//
// Such a model has prepare(material, thetaO, constants) for the work that is done once for a pixel, and
// evaluate(prepared, light, constants) for each light.
#pragma once

#include "hair/frame.h"

namespace kerato::hair {

/// φ, folded into 0 to 180°.
template <class T>
struct Azimuth {
    T cos, cosHalf;
};

/// What a real-time formula knows of one light. A shader computes only the members that it uses.
template <class T>
struct Light {
    Angle<T> theta;
    Azimuth<T> phi;
    T cosThetaD;
    T cosHalfway;  ///< the cosine of half the angle between the light and the view: √(½ + ½ V·L)
};

template <class T>
KERATO_HD Light<T> lightFromAngles(const Angle<T>& thetaI, const Angle<T>& thetaO, const Azimuth<T>& phi) {
    const T offCone = squaredChord(thetaI, thetaO);
    const T cosHalfway = sqrt(0.25f * offCone + thetaI.cos * thetaO.cos * sqr(phi.cosHalf));
    return {thetaI, phi, cosThetaD(thetaI, thetaO), min(cosHalfway, T(1.0f))};
}

template <class T>
struct Frame {
    Angle<T> thetaO;
    Light<T> light;
};

/// From the dot products of the unit tangent, light and view. A direction along the fiber has no φ, and gets any.
template <class T>
KERATO_HD Frame<T> frameFromVectors(const T& tangentDotLight, const T& tangentDotView, const T& lightDotView) {
    // Each cosine comes with its reciprocal, for one root.
    const auto floored = [](const T& square) { return max(square, T(smallestCosTheta * smallestCosTheta)); };
    const T sinO = named("sin_theta_o", tangentDotView), squareO = named("cos2_theta_o", floored(1.0f - sqr(sinO)));
    const T sinI = named("sin_theta_i", tangentDotLight), squareI = named("cos2_theta_i", floored(1.0f - sqr(sinI)));
    const T secO = named("sec_theta_o", inverseSqrt(squareO)), cosO = named("cos_theta_o", squareO * secO);
    const T secI = named("sec_theta_i", inverseSqrt(squareI)), cosI = named("cos_theta_i", squareI * secI);

    const T cosine = named("light_dot_view", lightDotView), along = named("along", sinI * sinO);
    const T squareHalf = named("cos2_half_phi", saturate(0.5f + 0.5f * ((cosine - along) * secI * secO)));
    const T squareD = named("cos2_theta_d", floored(0.5f + 0.5f * (cosI * cosO + along)));
    return {{sinO, cosO},
            {{sinI, cosI},
             {named("cos_phi", 2.0f * squareHalf - 1.0f), named("cos_half_phi", sqrt(squareHalf))},
             named("cos_theta_d", squareD * named("sec_theta_d", inverseSqrt(squareD))),
             named("cos_halfway", sqrt(named("cos2_halfway", saturate(0.5f + 0.5f * cosine))))}};
}

/// The exact model whose form an approximation has. Chiang takes N at the view's angle, and d'Eon at θ_d, which makes
/// it work for each light.
enum class Like : unsigned char { chiang, deon };

/// A closed form whose prepare() takes the angle of N after the view's.
template <class Form>
struct ClosedForm {
    Like like;

    template <class T>
    using Constants = typename Form::template Constants<T>;

    template <class T>
    using Material = typename Form::template Material<T>;

    template <class T>
    struct Prepared {
        Material<T> material;
        Angle<T> thetaO;
    };

    template <class T>
    KERATO_HD static Prepared<T> prepare(const Material<T>& material, const Angle<T>& thetaO,
                                         const Constants<T>& /*c*/) {
        return {material, thetaO};
    }

    template <class T>
    KERATO_HD auto evaluate(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) const {
        const Angle<T> thetaN =
            like == Like::chiang ? hair.thetaO : Angle<T>{safeSqrt(1.0f - sqr(light.cosThetaD)), light.cosThetaD};
        return Form::evaluate(Form::prepare(hair.material, hair.thetaO, thetaN, c), light, c);
    }
};

/// A real-time model as a formula.
template <class Shading>
struct FromAngles {
    Shading shading;

    template <class T>
    using Constants = typename Shading::template Constants<T>;

    template <class T>
    struct Arguments {
        typename Shading::template Material<T> material;
        Angle<T> thetaI, thetaO;
        Azimuth<T> phi;
    };

    template <class T>
    KERATO_HD auto operator()(const Arguments<T>& x, const Constants<T>& c) const {
        return shading.evaluate(shading.prepare(x.material, x.thetaO, c), lightFromAngles(x.thetaI, x.thetaO, x.phi),
                                c);
    }
};

}  // namespace kerato::hair

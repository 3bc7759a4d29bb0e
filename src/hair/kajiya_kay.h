// Kajiya and Kay 1989, in the form that games use: a diffuse term and two shifted highlights (Scheuermann 2004).
//
// The normal N is the part of the view that is perpendicular to the tangent, as on a card that faces the camera.
#pragma once

#include "hair/frame.h"

namespace kerato::hair {

struct KajiyaKay {
    /// A highlight is a power of sin(T′, H), or of the cosine between the view and the mirror cone, as in 1989.
    enum class Form : unsigned char { halfway, cone };
    Form form;

    template <class T>
    struct Highlight {
        T shift, width;
    };

    template <class T>
    struct Constants {
        std::array<T, 3> diffuse;
        Highlight<T> primary;
        T primaryIntensity;
        Highlight<T> secondary;
        std::array<T, 3> secondaryColor;
    };

    template <class T>
    struct Arguments {
        Angle<T> thetaI, thetaO;
        Azimuth<T> phi;
        T shiftMap;
        std::array<T, 3> channel;  ///< weights that pick one channel of a color
    };

    /// The diffuse term, the two highlights and their sum.
    template <class T>
    KERATO_HD std::array<T, 4> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        const auto pick = [&](const std::array<T, 3>& color) {
            return color[0] * x.channel[0] + color[1] * x.channel[1] + color[2] * x.channel[2];
        };
        const Light<T> light = lightFromAngles(x.thetaI, x.thetaO, x.phi);
        const T facing = named("facing", smoothstep(T(-1.0f), T(1.0f), light.theta.cos * light.phi.cos));
        const T diffuse = facing * pick(c.diffuse) * light.theta.cos;
        const T primary = facing * c.primaryIntensity * highlight(c.primary, x.shiftMap, x.thetaO, light);
        const T secondary = facing * pick(c.secondaryColor) * highlight(c.secondary, x.shiftMap, x.thetaO, light);
        return {diffuse, primary, secondary, diffuse + primary + secondary};
    }

  private:
    template <class T>
    KERATO_HD T highlight(const Highlight<T>& lobe, const T& shiftMap, const Angle<T>& thetaO,
                          const Light<T>& light) const {
        // Cosines with the shifted tangent T′ = normalize(T + shift N).
        const T shift = lobe.shift + shiftMap, inverseLength = 1.0f / sqrt(1.0f + sqr(shift));
        const T toView = (thetaO.sin + shift * thetaO.cos) * inverseLength;
        const T toLight = (light.theta.sin + shift * light.theta.cos * light.phi.cos) * inverseLength;
        const auto sine = [](const T& cosine) { return safeSqrt(1.0f - sqr(cosine)); };
        const auto power = [&](const T& base) {
            return exp(10.0f * lobe.width * log(min(max(base, T(1e-30)), T(1.0f))));
        };
        if (form == Form::cone) return power(sine(toLight) * sine(toView) - toLight * toView);

        // The floor leaves a halfway vector when the light is opposite the view.
        const T toHalfway = named("tangentDotHalfway", (toLight + toView) / max(2.0f * light.cosHalfway, T(1e-3)));
        return smoothstep(T(-1.0f), T(0.0f), toHalfway) * power(sine(toHalfway));
    }
};

}  // namespace kerato::hair

// Kajiya and Kay 1989, in the form that games use: a diffuse term and two shifted highlights (Scheuermann 2004).
//
// The normal N is the part of the view that is perpendicular to the tangent, as on a card that faces the camera.
#pragma once

#include "hair/shading.h"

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
    struct Material {
        T shiftMap;
        std::array<T, 3> channel;  ///< weights that pick one channel of a color
    };

    /// T′ = normalize(T + shift N), as its parts along T and N, and its cosine with the view.
    template <class T>
    struct ShiftedTangent {
        T along, across, toView;
    };

    template <class T>
    struct Prepared {
        ShiftedTangent<T> primary, secondary;
        T diffuse, secondaryColor;
    };

    template <class T>
    KERATO_HD static Prepared<T> prepare(const Material<T>& material, const Angle<T>& thetaO, const Constants<T>& c) {
        const auto shifted = [&](const Highlight<T>& lobe) {
            const T shift = named("shift", lobe.shift + material.shiftMap);
            const T along = named("tangent_along", inverseSqrt(1.0f + sqr(shift)));
            const T across = named("tangent_across", shift * along);
            return ShiftedTangent<T>{along, across, named("to_view", along * thetaO.sin + across * thetaO.cos)};
        };
        return {shifted(c.primary), shifted(c.secondary), picked(c.diffuse, material.channel),
                picked(c.secondaryColor, material.channel)};
    }

    /// The diffuse term, the two highlights and their sum.
    template <class T>
    KERATO_HD std::array<T, 4> evaluate(const Prepared<T>& hair, const Light<T>& light, const Constants<T>& c) const {
        const T normalDotLight = named("normal_dot_light", light.theta.cos * light.phi.cos);
        const T facing = named("facing", smoothstep(T(-1.0f), T(1.0f), normalDotLight));
        const auto lit = [&](const ShiftedTangent<T>& tangent, const Highlight<T>& lobe) {
            const T toLight = named("to_light", tangent.along * light.theta.sin + tangent.across * normalDotLight);
            return facing * highlight(toLight, tangent.toView, light.cosHalfway, 10.0f * lobe.width);
        };
        const T diffuse = named("diffuse", hair.diffuse * (facing * light.theta.cos));
        const T primary = named("primary", c.primaryIntensity * lit(hair.primary, c.primary));
        const T secondary = named("secondary", hair.secondaryColor * lit(hair.secondary, c.secondary));
        return {diffuse, primary, secondary, diffuse + primary + secondary};
    }

  private:
    template <class T>
    KERATO_HD T highlight(const T& toLight, const T& toView, const T& cosHalfway, const T& exponent) const {
        const auto sine = [](const T& cosine) { return safeSqrt(1.0f - sqr(cosine)); };
        if (form == Form::cone)
            return safePow(min(sine(toLight) * named("view_sine", sine(toView)) - toLight * toView, T(1.0f)), exponent);

        // The floor leaves a halfway vector when the light is opposite the view.
        const T toHalfway =
            named("to_halfway", (toLight + toView) / named("length_of_sum", max(2.0f * cosHalfway, T(1e-3))));
        return smoothstep(T(-1.0f), T(0.0f), toHalfway) * safePow(1.0f - sqr(toHalfway), 0.5f * exponent);
    }
};

}  // namespace kerato::hair

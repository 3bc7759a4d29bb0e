// A whole real-time eye, with the controls that artists know from Unreal's.
//
// The texture coordinates are the eyeball seen from the front: u = ½ + x/d and v = ½ − y/d, for its diameter d. Nothing
// else has a length, so the mesh may have any scale. The work comes in two parts, with the iris's maps read between
// them.
#pragma once

#include "eye/refraction_approximations.h"
#include "surface/fast_ggx.h"

namespace kerato::eye {

/// Where the view lands on the iris.
struct IrisCoordinates {
    enum class Method : unsigned char { off, parallax, physical };
    Method method;

    template <class T>
    struct Arguments {
        T x, y;    ///< the texture coordinates from the center, after scaling about it
        T height;  ///< of the surface above the iris, in the same units
        Vector<T> normal, view;
        T depthScale, ior, irisUvRadius, pupilScale;
    };

    /// The point in iris radii, and then the iris map's u and v there.
    template <class T>
    KERATO_HD std::array<T, 4> operator()(const Arguments<T>& a) const {
        const SurfaceRay<T> ray{{a.x, a.y, T(0.0f)}, a.normal, a.view, named("depth", a.depthScale * a.height)};
        std::array<T, 2> landing{a.x, a.y};
        // Near the axis, a flat surface makes the iris look shallower by its index.
        if (method == Method::parallax) landing = Parallax()(ray, {1.0f / a.ior});
        if (method == Method::physical) landing = Snell()(ray, {a.ior, T(1.0f)});
        const T perRadius = named("per_iris_radius", 1.0f / a.irisUvRadius);
        const T x = named("iris_x", landing[0] * perRadius), y = named("iris_y", landing[1] * perRadius);

        // The iris is squeezed toward its rim, as it is when the pupil opens.
        const T radius = named("iris_radius", sqrt(max(sqr(x) + sqr(y), T(1e-12))));
        const T squeeze = named("squeeze", 0.5f * (1.0f - saturate((1.0f - radius) * a.pupilScale)) / radius);
        return {x, y, named("iris_u", 0.5f + squeeze * x), named("iris_v", 0.5f - squeeze * y)};
    }
};

/// The tear film's normal, and where it reflects the view in the two kinds of sphere map.
struct WetSurface {
    enum Output : unsigned char { wetX, wetY, wetZ, environmentU, environmentV, matcapU, matcapV, outputs };

    template <class T>
    struct Arguments {
        Vector<T> normal, view;
        T rippleX, rippleY;  ///< a normal map's red and green
        T flattenNormal, cornea;
    };

    template <class T>
    KERATO_HD std::array<T, outputs> operator()(const Arguments<T>& a) const {
        // The cornea is polished by blinking, and shows a tenth of the sclera's ripple.
        const T ripple = named("ripple", 2.0f * (1.0f - a.flattenNormal) * (1.0f - T(0.9) * a.cornea));
        const Vector<T> wet =
            named("wet", normalized(named("rippled", Vector<T>{a.normal.x + ripple * (a.rippleX - 0.5f),
                                                               a.normal.y + ripple * (a.rippleY - 0.5f), a.normal.z})));
        const Vector<T> mirrored = named("mirrored", named("twice_cos", 2.0f * dot(wet, a.view)) * wet - a.view);
        const T ball = named("ball", inverseSqrt(max(8.0f * (1.0f + mirrored.z), T(1e-6))));
        // A MatCap faces the view, and has the eye's +y upward.
        const T level = named("level", inverseSqrt(max(1.0f - sqr(a.view.y), T(1e-6))));
        const T right = (wet.x * a.view.z - wet.z * a.view.x) * level,
                up = (wet.y - a.view.y * dot(wet, a.view)) * level;
        return {wet.x,
                wet.y,
                wet.z,
                named("environment_u", 0.5f + ball * mirrored.x),
                named("environment_v", 0.5f - ball * mirrored.y),
                named("matcap_u", 0.5f + 0.5f * right),
                named("matcap_v", 0.5f - 0.5f * up)};
    }
};

/// 1 over the cornea and 0 over the sclera, with a transition this wide.
template <class T>
KERATO_HD T irisMask(const T& radius, const T& irisUvRadius, const T& width) {
    return smoothstep(T(0.0f), T(1.0f), 0.5f + (irisUvRadius - radius) / width);
}

struct EyeShading {
    template <class T>
    struct Tissue {
        T color;  ///< from its maps
        T brightness, roughness, specularity;
    };

    template <class T>
    struct Arguments {
        T x, y;  ///< the texture coordinates from the center
        Vector<T> normal, wet, view, light;
        Tissue<T> iris, sclera;
        T irisRadius;  ///< where the view landed, in iris radii
        T caustic;     ///< the irradiance there
        T colorMask, shadingMask;
        T limbusDarkScale, limbusPower;
        T veins, blood;  ///< how much of the sclera's map shows; and what the blood absorbs, where there is most
        T noise;
        T wrap;  ///< how far light spreads past the terminator, through the sclera
        T shadowRadius, shadowHardness;
        T environment, mirrored,
            matcap;  ///< the sky's radiance, the map of it where the view is mirrored, and the MatCap
    };

    /// What one light of unit irradiance gives, what the surroundings give, and the diffuse color.
    template <class T>
    KERATO_HD std::array<T, 3> operator()(const Arguments<T>& a) const {
        const T ring =
            named("limbal_ring", saturate(1.0f - safePow(0.5f * a.limbusDarkScale * a.irisRadius, a.limbusPower)));
        const T iris = named("iris", a.iris.color * (a.iris.brightness * ring));
        const T flush =
            named("flush", saturate(8.0f * named("from_axis2", sqr(a.x) + sqr(a.y)) * a.noise));  // toward the corners
        const T sclera =
            named("sclera", a.sclera.brightness * blend(T(1.0f), a.sclera.color, a.veins) * (1.0f - flush * a.blood));
        const T albedo = named("albedo", blend(sclera, iris, a.colorMask));

        // The opening between the lids is 1.6 times as wide as it is high.
        const T fromCenter = named("from_center", sqrt(sqr(a.x) + T(1.6 * 1.6) * sqr(a.y)));
        const T open = named("open", saturate((1.0f - fromCenter / a.shadowRadius) / (1.0f - a.shadowHardness)));

        const T cosLight = named("cos_light", dot(a.normal, a.light));
        const T wrapped = named("wrapped", max(cosLight + a.wrap, T(0.0f)) / named("wrap_area", sqr(1.0f + a.wrap)));
        // What spreads through the sclera also reaches the iris, and softens the limbus's shadow.
        const T irradiance = named(
            "irradiance", blend(wrapped, a.caustic + named("through_sclera", 0.5f * a.wrap) * wrapped, a.shadingMask));

        const T f0 = named("f0", T(0.08) * blend(a.sclera.specularity, a.iris.specularity, a.shadingMask));
        const T alpha =
            named("alpha", sqr(named("roughness", blend(a.sclera.roughness, a.iris.roughness, a.shadingMask))));
        const T cosView = named("cos_view", saturate(dot(a.wet, a.view)));
        const T mirror = named("mirror", fresnelSchlick(cosView, f0));
        const surface::Directions<T> onFilm{a.wet, a.view, a.light};
        const T highlight = named("highlight", surface::fastGgxBrdf(onFilm, alpha, f0) * saturate(onFilm.cosLight()));
        return {named("direct", open * (named("diffuse", T(1 / pi) * albedo) * irradiance + highlight)),
                named("ambient", open * (a.environment * blend(albedo, a.mirrored, mirror) + a.matcap)), albedo};
    }

  private:
    template <class T>
    KERATO_HD static T blend(const T& from, const T& to, const T& share) {
        return from + share * (to - from);
    }
};

}  // namespace kerato::eye

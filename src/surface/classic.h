// Lambert, half-Lambert (Valve), Phong 1975 and Blinn 1977.
//
// The classic forms are divided by π, so that a white surface facing a light of irradiance π has the radiance 1, as it
// has in the engines that use them.
#pragma once

#include "surface/frame.h"

namespace kerato::surface {

struct Classic {
    enum class Kind : unsigned char { lambert, halfLambert, phong, blinnPhong };
    enum class Form : unsigned char { classic, normalized };
    Kind kind;
    Form form;

    /// It has none, but a fit can take its arguments for constants.
    template <class T>
    struct Constants {};

    template <class T>
    struct Arguments {
        Directions<T> directions;
        T ka, kd, ks, exponent;
    };

    /// The ambient term, the diffuse and specular lobes, the BRDF, and the sum of the lobes.
    template <class T>
    KERATO_HD std::array<T, 5> operator()(const Arguments<T>& x, const Constants<T>& /*c*/ = {}) const {
        const T cosLight = x.directions.cosLight(), lit = named("lit", max(cosLight, T(0.0f)));
        // A lobe with no cosine in it has a BRDF that grows without end toward the horizon.
        const auto over = [&](const T& lobe) { return lobe / max(abs(cosLight), T(0.01)); };
        const auto ifLit = [&](const T& value) { return select(cosLight < T(0.0f), T(0.0f), value); };

        const T lambert = named("lambert", T(1 / pi) * x.kd);
        if (kind == Kind::halfLambert) {
            // Over the whole sphere it has 4/3 of Lambert's light.
            const T diffuse =
                lambert * ((form == Form::classic ? 1.0f : 0.75f) * sqr(named("wrapped", 0.5f + 0.5f * cosLight)));
            return {x.ka, diffuse, T(0.0f), over(diffuse), diffuse};
        }
        const T diffuse = named("diffuse", lambert * lit);
        if (kind == Kind::lambert) return {x.ka, diffuse, T(0.0f), ifLit(lambert), diffuse};

        const T highlight = named("highlight", safePow(cosineOfHighlight(x.directions), x.exponent));
        if (form == Form::classic) {
            const T specular = named("specular", x.ks * ifLit(T(1 / pi) * highlight));
            return {x.ka, diffuse, specular, ifLit(lambert) + over(specular), diffuse + specular};
        }
        const T f = named("specular_brdf", named("peak", x.ks * normalization(x.exponent)) * highlight);
        return {x.ka, diffuse, f * lit, ifLit(lambert + f), diffuse + f * lit};
    }

  private:
    template <class T>
    KERATO_HD T cosineOfHighlight(const Directions<T>& d) const {
        if (kind == Kind::blinnPhong) return named("n_dot_h", saturate(dot(d.normal, d.halfway())));
        return named("r_dot_v", saturate(2.0f * (d.cosView() * d.cosLight()) - dot(d.view, d.light)));
    }

    /// What makes the albedo exactly ks for a view along the normal, where it is greatest (Lafortune and Willems 1994;
    /// Giesen 2009).
    template <class T>
    KERATO_HD T normalization(const T& n) const {
        if (kind == Kind::phong) return T(0.5 / pi) * (n + 2.0f);
        return T(0.125 / pi) * (n + 2.0f) * (n + 4.0f) / (exp(T(-0.5 * std::numbers::ln2) * n) + n);
    }
};

}  // namespace kerato::surface

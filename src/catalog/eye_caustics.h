// The arguments of the caustic's approximations, for their own models and for eye.material.
#pragma once

#include "catalog/eye_arguments.h"
#include "catalog/eye_maps.h"

namespace kerato::catalog {

/// How Unreal bends the iris's normal. Both are an artist's values.
struct Concavity {
    double usual;
    Range bounds;
};
inline constexpr Concavity concavityScale{0.11, {0.001, 2}}, concavityPower{0.27, {0.01, 4}};

/// A point of the iris in iris radii, and the direction to the light. V is a Column or Traced.
template <class V>
struct Lit {
    V x, y;
    Vector<V> light;

    /// function(LitPoint)
    template <class Function>
    V of(Function function) const {
        return map([&](const auto& px, const auto& py, const auto& lx, const auto& ly,
                       const auto& lz) { return function(eye::litPoint(px, py, {lx, ly, lz})); },
                   x, y, light.x, light.y, light.z);
    }

    V radius() const {
        return of([](const auto& p) { return named("radius", sqrt(p.radiusSquared)); });
    }
    V turnedU() const {
        return of([](const auto& p) { return 0.5 + 0.5 * eye::turnedX(p); });
    }
    V turnedY() const {
        return of([](const auto& p) { return eye::turnedY(p); });
    }
};

template <class Source, class V>
auto fastCausticArguments(Source& x, const Lit<V>& lit) {
    return eye::LitPoint<decltype(x.upload(lit.x))>{x.upload(lit.of([](const auto& p) { return p.toward; })),
                                                    x.upload(lit.of([](const auto& p) { return p.radiusSquared; })),
                                                    x.upload(lit.light.z)};
}

template <class Source, class V>
auto causticMaskAt(Source& x, const Lit<V>& lit) {
    const V v = map([](const auto& y) { return 0.5 - 0.5 * y; }, lit.turnedY());
    return x.lookUp(mapOf(x, "caustic_map"), {lit.turnedU(), v}).front();
}

std::shared_ptr<const Texture> causticVolume(const FixedEye& eye);

template <class Source, class V>
auto causticTexelAt(Source& x, const Lit<V>& lit) {
    const V depth = map([](const auto& cosine) { return eye::TabulatedCaustic::alongTheta(cosine); }, lit.light.z);
    return x.lookUp(causticVolume(FixedEye(x)), {lit.turnedU(), lit.turnedY(), depth}, {.weights = x.weights("filter")})
        .front();
}

}  // namespace kerato::catalog

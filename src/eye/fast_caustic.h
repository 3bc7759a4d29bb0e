// A closed form of eye.caustic, in multiplications and additions alone.
//
// The lit part of the iris lies between two shadows. On the light's side the limbus casts a sharp one. On the far side
// the light fades out, where it grazes the cornea. Between them it brightens toward the far side, as the cornea
// focuses.
#pragma once

#include "eye/caustic_approximations.h"

namespace kerato::eye {

struct FastCaustic {
    /// A line in 1 − cos θ, from a light on the axis to one at the side.
    template <class T>
    struct BySide {
        T frontal, side;
    };

    template <class T>
    struct Constants {
        struct {
            T sharpness;
            BySide<T> reach, shift;  ///< the squared radius of the lit disc, and how it moves away from the light
        } limbus;
        struct {
            T start;
            BySide<T> radial, toward;
        } terminator;
        struct {
            BySide<T> center, radial, toward;
            T curve;
        } body;
    };

    template <class T>
    using Arguments = LitPoint<T>;

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& p, const Constants<T>& c) const {
        const T side = named("side", 1.0f - p.cosTheta);
        const auto at = [&](const BySide<T>& line) { return line.frontal + line.side * side; };
        const T limbus = named("limbus", saturate(c.limbus.sharpness * (at(c.limbus.reach) - p.radiusSquared -
                                                                        p.toward * at(c.limbus.shift))));
        const T terminator =
            named("terminator", saturate(c.terminator.start - p.radiusSquared * at(c.terminator.radial) +
                                         p.toward * at(c.terminator.toward)));
        const T body = named("body", max(at(c.body.center) - p.radiusSquared * at(c.body.radial) +
                                             p.toward * (at(c.body.toward) + c.body.curve * p.toward),
                                         T(0.0f)));
        // Past 90° the light that is left gathers on the limbus, and by 110° it has left the iris.
        return {limbus * terminator * body * named("in_front", saturate(1.0f + 3.0f * p.cosTheta))};
    }
};

}  // namespace kerato::eye

// Karis 2014, "Physically Based Shading on Mobile": the split sum in closed form.
#pragma once

#include <array>

#include "optics/scalar.h"

namespace kerato::surface {

struct KarisDfg {
    template <class T>
    struct Line {
        T slope, start;
    };

    template <class T>
    struct Constants {
        Line<T> peak, floor, scale, bias;  ///< each by roughness
        T falloff, gain;
    };

    template <class T>
    struct Arguments {
        T cosView, roughness;
    };

    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& x, const Constants<T>& c) const {
        const auto at = [&](const Line<T>& line) { return line.slope * x.roughness + line.start; };
        const T peak = named("peak", at(c.peak));
        const T grazing =
            named("grazing", min(sqr(peak), exp(T(-std::numbers::ln2) * c.falloff * x.cosView)) * peak + at(c.floor));
        return {at(c.scale) - c.gain * grazing, at(c.bias) + c.gain * grazing};
    }
};

}  // namespace kerato::surface

// S = M N: the small formulas that join the two halves of an exact model.
#pragma once

#include "hair/frame.h"

namespace kerato::hair {

struct Product {
    template <class T>
    struct Arguments {
        Lobes<T> longitudinal, azimuthal;
    };

    template <class T>
    KERATO_HD LobesAndTotal<T> operator()(const Arguments<T>& x) const {
        Lobes<T> product;
        for (int p = 0; p < lobeCount; ++p) product[p] = x.longitudinal[p] * x.azimuthal[p];
        return withTotal(product);
    }
};

/// The inclination at which d'Eon's model takes N.
struct DifferenceAngle {
    template <class T>
    struct Arguments {
        Angle<T> thetaI, thetaO;
    };

    template <class T>
    KERATO_HD std::array<T, 1> operator()(const Arguments<T>& x) const {
        return {cosThetaD(x.thetaI, x.thetaO)};
    }
};

}  // namespace kerato::hair

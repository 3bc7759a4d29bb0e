// How the eye's indices change with the wavelength (Escudero-Sanz and Navarro 1999).
#pragma once

#include <array>

#include "optics/scalar.h"

namespace kerato::eye {

using Indices = std::array<double, 4>;

inline constexpr Indices wavelengths{458, 543, 589, 633};  ///< in nanometers; an index with no other is at the third
inline constexpr Indices corneaIndices{1.3828, 1.3777, 1.376, 1.3747}, aqueousIndices{1.3445, 1.3391, 1.3374, 1.336};

/// The index of a medium that disperses as the table's does, and has `eta` at 589 nm. Between the table's wavelengths,
/// and past them, it follows Cauchy's law.
inline double dispersed(double eta, double wavelength, const Indices& table) {
    std::size_t i = 0;
    while (i + 2 < wavelengths.size() && wavelength > wavelengths[i + 1]) ++i;
    const auto cauchy = [](double nanometers) { return 1 / sqr(nanometers); };
    const double share =
        (cauchy(wavelength) - cauchy(wavelengths[i])) / (cauchy(wavelengths[i + 1]) - cauchy(wavelengths[i]));
    return 1 + (eta - 1) * (std::lerp(table[i], table[i + 1], share) - 1) / (table[2] - 1);
}

}  // namespace kerato::eye

#pragma once

#include <array>
#include <string_view>

namespace kerato {

struct Medium {
    std::string_view name;
    double eta;  ///< for yellow light
};

/// Handbook values, with the eye's from Escudero-Sanz and Navarro 1999 and hair's from Marschner et al. 2003.
inline constexpr std::array<Medium, 12> media{{{"vacuum", 1},
                                               {"air", 1.00029},
                                               {"ice", 1.309},
                                               {"water", 1.3333},
                                               {"aqueous", 1.3374},
                                               {"cornea", 1.376},
                                               {"glass", 1.5},
                                               {"quartz", 1.544},
                                               {"hair", 1.55},
                                               {"ruby", 1.77},
                                               {"sapphire", 1.77},
                                               {"diamond", 2.417}}};

}  // namespace kerato

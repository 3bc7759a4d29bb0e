#include "report/tics.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace kerato {

std::pair<double, double> extentOf(const std::vector<Series>& all) {
    double low = 0, high = 0;
    for (const Series& series : all)
        for (const double value : series.values)
            std::tie(low, high) = std::pair{std::min(low, value), std::max(high, value)};
    return {low, low == high ? 1 : high};
}

double roundStep(double span, double parts) {
    const double power = std::pow(10, std::floor(std::log10(span / parts)));
    for (const double factor : {1, 2, 5})
        if (factor * power * parts >= span) return factor * power;
    return 10 * power;
}

double along(const Scale& scale, double value) {
    return scale.isLogarithmic ? std::log10(value) : value;
}

std::vector<double> ticsOf(const Scale& scale) {
    std::vector<double> tics;
    const auto add = [&](double tic) {
        if (tic >= scale.low && tic <= scale.high + 1e-9 * (scale.high - scale.low))
            tics.push_back(tic + 0.0);  // The zero has no sign.
    };
    if (scale.isLogarithmic && scale.high > 10 * scale.low) {
        const int first = static_cast<int>(std::floor(std::log10(scale.low))),
                  decades = static_cast<int>(std::log10(scale.high)) - first;
        for (int decade = 0; decade <= decades; decade += 1 + decades / 6) {
            add(std::pow(10, first + decade));
            if (decades <= 3) add(3 * std::pow(10, first + decade));
        }
    } else {
        const double span = scale.high - scale.low;
        const double step =
            scale.isAngle && span > 100 && span <= 720 ? 45 * std::ceil(span / 225) : roundStep(span, 6);
        for (int i = 0; i < 9; ++i) add((std::floor(scale.low / step) + i) * step);
    }
    return tics;
}

}  // namespace kerato

#include "texture/table_axis.h"

#include <algorithm>

#include "model/error.h"

namespace kerato {

Axis TableAxis::coordinates() const {
    const double inset = texels == Texels::centers ? 0.5 * (to - from) / count : 0;
    return {from + inset, to - inset, count};
}

double TableAxis::valueOf(double coordinate) const {
    if (mapping == Mapping::linear) return coordinate;
    if (mapping == Mapping::squareRoot) return sqr(std::max(coordinate, 0.0));
    const double unit = std::clamp(coordinate, -1.0, 1.0);
    return toDegrees(mapping == Mapping::sine ? std::asin(unit) : std::acos(unit));
}

Range TableAxis::covered(const Input& input) const {
    const double a = valueOf(from), b = valueOf(to);
    return {std::max(std::min(a, b), input.low), std::min(std::max(a, b), input.high)};
}

void TableAxis::check(const Input& input) const {
    const std::string_view mappingName = mappingNames.at(static_cast<std::size_t>(mapping));
    const bool takesAngle = mapping == Mapping::sine || mapping == Mapping::cosine;
    if (!input.choices.empty() || input.isImage)
        throw InputError("{} is {}, and cannot be an axis", name, input.allowed());
    if (takesAngle && !input.isAngle()) throw InputError("{} is no angle, so it has no {}", name, mappingName);
    if (from == to || !std::isfinite(to - from))
        throw InputError("the axis {} runs from {} to {}, which is nowhere", name, from, to);
    if ((takesAngle && std::max(std::abs(from), std::abs(to)) > 1) ||
        (mapping == Mapping::squareRoot && std::min(from, to) < 0))
        throw InputError("the axis {} runs from {} to {}, but its ends are those of the {}, which is {}", name, from,
                         to, mappingName, takesAngle ? "from -1 to 1" : "0 or more");
    for (const double index : {1.0, count - 2.0})
        if (!input.allows(valueAt(index)))
            throw InputError("the axis {} reaches {:.6g} at texel {}, but must be {}", name, valueAt(index), index,
                             input.allowed());
}

std::string describe(const std::vector<TableAxis>& axes) {
    std::vector<std::string> parts;
    for (const auto& [name, from, to, count, mapping, texels] : axes)
        parts.push_back(fmt::format(
            "{}{} {}{}",
            mapping == Mapping::linear ? "" : fmt::format("{} of ", mappingNames.at(static_cast<std::size_t>(mapping))),
            name, fmt::format("{:.6g}:{:.6g}:{}", from, to, count),
            texels == Texels::centers ? " at texel centers" : ""));
    return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace kerato

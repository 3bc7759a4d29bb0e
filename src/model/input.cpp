#include "model/input.h"

#include "model/error.h"
#include "model/named.h"
#include "optics/angle.h"
#include "optics/media.h"

namespace kerato {
namespace {

struct Numbers {
    std::vector<double> operator()(double value) const { return {value}; }
    std::vector<double> operator()(const Rgb& rgb) const { return {rgb.begin(), rgb.end()}; }
    std::vector<double> operator()(const Range& range) const { return {range.low, range.high}; }
    std::vector<double> operator()(const Axis& axis) const { return {axis.first, axis.last}; }
    std::vector<double> operator()(const std::string& /*choice*/) const { return {}; }
    std::vector<double> operator()(const Image& /*image*/) const { return {}; }
    std::vector<double> operator()(PerRow /*unused*/) const { return {}; }
};

}  // namespace

std::string Input::allowed() const {
    if (isImage) return "an EXR, PNG, KTX2 or DDS image";
    if (!choices.empty()) return fmt::format("{}", fmt::join(choices, " or "));
    const std::string units = unit.empty() ? "" : " " + unit;
    if (std::isinf(high)) return fmt::format("{} or more{}", low, units);
    return fmt::format("from {} to {}{}", low, high, units);
}

void Input::check(const Value& value) const {
    const auto refusal = [&] { return InputError("{} is {}, but must be {}", name, toString(value), allowed()); };
    if (isImage && !std::holds_alternative<Image>(value))
        throw InputError("{} is {}, but an image is given as {} FILE.exr", name, toString(value), flagOf(name));
    if (!isImage && std::holds_alternative<Image>(value)) throw refusal();
    const auto* choice = std::get_if<std::string>(&value);
    if (!choices.empty()) {
        if (choice == nullptr || std::find(choices.begin(), choices.end(), *choice) == choices.end()) throw refusal();
        return;
    }
    if (choice != nullptr)
        throw InputError("{} is '{}', which is not a number; it must be {}{}", name, *choice, allowed(),
                         isIndex(name) ? fmt::format(", or one of {}", fmt::join(namesOf(media), ", ")) : "");

    const auto* perRow = std::get_if<PerRow>(&value);
    const bool isRgb = std::holds_alternative<Rgb>(value) || (perRow != nullptr && perRow->isRgb);
    if (isRgb && channels != Channels::oneOrRgb)
        throw InputError("{} is {}, but takes one number and not R,G,B", name, toString(value));
    for (const double number : std::visit(Numbers(), value))
        if (!allows(number)) throw refusal();
}

double Input::within(const Range& range, double fraction) const {
    double point = std::lerp(range.low, range.high, fraction);
    if (isLogarithmicOver(range)) point = exp(std::lerp(std::log(range.low), std::log(range.high), fraction));
    if (spacing == Spacing::sine)
        point = toDegrees(std::asin(std::lerp(sinDegrees(range.low), sinDegrees(range.high), fraction)));
    return std::clamp(point, range.low, range.high);
}

std::string symbolOf(std::string name) {
    std::replace(name.begin(), name.end(), '_', ' ');
    return name;
}

std::vector<Input> selectInputs(const std::vector<Input>& all, std::initializer_list<std::string_view> names) {
    std::vector<Input> inputs;
    for (const std::string_view name : names)
        for (const Input& input : all)
            if (name.ends_with('*') ? input.quantity().starts_with(name.substr(0, name.size() - 1))
                                    : input.quantity() == name)
                inputs.push_back(input);
    return inputs;
}

}  // namespace kerato

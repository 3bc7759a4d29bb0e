#include "model/setting.h"

#include <algorithm>
#include <cmath>

#include "model/error.h"
#include "model/named.h"
#include "model/text.h"
#include "optics/media.h"

namespace kerato {
namespace {

std::vector<double> parseNumbers(const std::string& name, std::string_view text, char separator) {
    std::vector<double> numbers;
    for (const std::string_view piece : split(text, separator)) {
        const auto number = parseNumber(piece);
        if (!number) throw InputError("{} is {}, in which '{}' is not a number", name, text, piece);
        numbers.push_back(*number);
    }
    return numbers;
}

Value parseInterval(const std::string& name, std::string_view text) {
    const std::vector<double> numbers = parseNumbers(name, text, ':');
    if (numbers.size() > 3) throw InputError("{} is {}; write LOW:HIGH or FIRST:LAST:COUNT", name, text);
    if (numbers[0] == numbers[1]) throw InputError("{} is {}, whose ends are equal; give the one value", name, text);
    if (numbers.size() == 2) return Range{std::min(numbers[0], numbers[1]), std::max(numbers[1], numbers[0])};

    const double count = numbers[2];
    if (!(count >= 2 && count <= maxAxisLength) || count != std::floor(count))
        throw InputError("{} is {}, but an axis has a whole number of samples from 2 to {}", name, text, maxAxisLength);
    return Axis{numbers[0], numbers[1], static_cast<std::uint32_t>(count)};
}

struct Printer {
    std::string operator()(double value) const { return fmt::format("{}", value); }
    std::string operator()(const Rgb& rgb) const { return fmt::format("{}", fmt::join(rgb, ",")); }
    std::string operator()(const Range& range) const { return fmt::format("{}:{}", range.low, range.high); }
    std::string operator()(const Axis& axis) const {
        return fmt::format("{}:{}:{}", axis.first, axis.last, axis.count);
    }
    std::string operator()(const std::string& choice) const { return choice; }
    std::string operator()(const Image& image) const { return image.path; }
    std::string operator()(PerRow /*unused*/) const { return "a column"; }
};

}  // namespace

double Axis::at(double index) const {
    // Multiplying before dividing keeps round numbers round.
    return index + 1 == count ? last : first + (last - first) * index / (count - 1);
}

bool isIndex(std::string_view input) {
    return input == "eta" || input.starts_with("eta_") || input == "ior";
}

Setting parseSetting(const std::string& name, std::string_view text) {
    text = trimmed(text);
    if (text.find(':') != std::string_view::npos) return {name, parseInterval(name, text)};
    if (text.find(',') != std::string_view::npos) {
        const std::vector<double> numbers = parseNumbers(name, text, ',');
        if (numbers.size() != 3)
            throw InputError("{} is {}; write one number with a decimal point, or three as R,G,B", name, text);
        return {name, Rgb{numbers[0], numbers[1], numbers[2]}};
    }
    if (const auto number = parseNumber(text)) return {name, *number};
    if (const Medium* medium = findNamed(media, lowerCase(text)); medium != nullptr && isIndex(name))
        return {name, medium->eta};
    return {name, lowerCase(text)};
}

std::string toString(const Value& value) {
    return std::visit(Printer(), value);
}

std::string flagOf(std::string_view input) {
    std::string flag = "--" + std::string(input);
    std::replace(flag.begin(), flag.end(), '_', '-');
    return flag;
}

}  // namespace kerato

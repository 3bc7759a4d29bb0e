#include "fitting/unknowns.h"

#include <algorithm>

#include "model/error.h"
#include "model/named.h"

namespace kerato {
namespace {

Unknown unknownInput(const Input& input) {
    if (!input.choices.empty()) throw InputError("{} is a choice, and cannot be fitted; try each", input.name);
    if (input.isImage) throw InputError("{} is an image, and cannot be fitted", input.name);
    Unknown unknown{input.name, Unknown::Kind::input, -1, 0, {input.low, input.high}, {input.low, input.high}};
    if (std::isinf(input.high)) {
        // An amount matters in proportion, but may be none. Past 10, no light gets through.
        unknown.bounds.high = 100;
        unknown.plausible.high = 10;
        unknown.offset = 0.05;
    } else if (input.low > 0) {
        unknown.offset = 0;
    }
    unknown.start = unknown.valueAt(
        (unknown.coordinateOf(unknown.plausible.low) + unknown.coordinateOf(unknown.plausible.high)) / 2);
    if (const auto* usual = input.fallback && !input.standsFor ? std::get_if<double>(&*input.fallback) : nullptr)
        unknown.start = *usual;
    return unknown;
}

Unknown unknownScale(const Model& model) {
    return {std::string(scaleName), Unknown::Kind::scale, -1, model.measuredScale, scaleBounds, scaleBounds, 0};
}

Unknown unknownNamed(const std::string& name, const Model& model, const Measurements& measurements) {
    if (findNamed(measurements.columns, name) != nullptr)
        throw InputError("{} is a column of {}, so it cannot be fitted", name, measurements.name);
    if (const Input* input = findNamed(model.inputs, name)) return unknownInput(*input);
    if (const Constant* constant = findNamed(model.constants, name))
        return {name, Unknown::Kind::constant, -1, constant->value, constant->bounds, constant->bounds};
    if (name == scaleName) return unknownScale(model);

    std::vector<std::string> known = namesOf(model.inputs);
    for (const Constant& constant : model.constants) known.push_back(constant.name);
    known.emplace_back(scaleName);
    throw unknownName("input or constant", name, known);
}

void narrow(Unknown& unknown, const Setting& bound) {
    const auto* range = bound.as<Range>();
    if (range == nullptr || !(range->low >= unknown.bounds.low && range->high <= unknown.bounds.high))
        throw InputError("the bounds of {} are {}; write LOW:HIGH within {}", bound.name, toString(bound.value),
                         toString(unknown.bounds));
    unknown.bounds = unknown.plausible = *range;
}

std::vector<std::string> freeNames(const Model& model, const FitOptions& options) {
    std::vector<std::string> names;
    for (const std::string& name : options.free)
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    for (const Constant& constant : model.constants)
        if (options.free.empty() && constant.isFree) names.push_back(constant.name);
    if (names.empty())
        throw InputError(
            "{} has no constants; name the inputs to fit with --free, and scale if the measurements have no unit",
            model.name);
    return names;
}

/// A starting value goes to the constant, the scale or the input that it names.
void applyStarts(const Settings& starts, Model& model, Request& request) {
    for (const Setting& start : starts) {
        if (Constant* constant = findNamed(model.constants, start.name)) {
            constant->set(start.value);
        } else if (start.name == scaleName) {
            Constant scale{start.name, {}, 1, scaleBounds};
            scale.set(start.value);
            model.measuredScale = scale.value;
        } else {
            request.given.push_back(start);
        }
    }
}

}  // namespace

Unknowns Unknowns::of(const Model& original, const Request& asked, const Measurements& measurements,
                      const FitOptions& options) {
    if (original.baked) throw InputError("{} is a table; fit {} itself", original.name, original.catalogName());
    Model model = original;
    Request request = asked;
    applyStarts(options.start, model, request);
    const Settings before = resolveBeside(measurements, model, request).settings();

    std::vector<Unknown> named;
    for (const std::string& name : freeNames(model, options)) {
        const Unknown& unknown = named.emplace_back(unknownNamed(name, model, measurements));
        if (unknown.kind == Unknown::Kind::input && findNamed(before, name) == nullptr)
            request.given.push_back({name, unknown.start});
    }
    for (const Setting& bound : options.bounds)
        narrow(requireNamed(named, "free input or constant", bound.name), bound);
    for (const Unknown& unknown : named)
        if (unknown.kind == Unknown::Kind::input && unknown.bounds.low > 0 &&
            unknown.bounds.high > 1e6 * unknown.bounds.low)
            throw InputError("{0} may be of any size; say where to look, with --bounds {0}=LOW:HIGH", unknown.name);
    const Inputs inputs = resolveBeside(measurements, model, request);

    std::vector<Unknown> list;
    for (Unknown unknown : named) {
        const Setting* setting =
            unknown.kind == Unknown::Kind::input ? findNamed(inputs.settings(), unknown.name) : nullptr;
        if (unknown.kind == Unknown::Kind::input && setting == nullptr)
            throw InputError("{} is free, but another free input sets it too", unknown.name);
        const bool isRgb = setting != nullptr && measurements.values.shape().varies(channelAxis) &&
                           inputs.input(unknown.name).channels == Channels::oneOrRgb;
        for (int channel = 0; channel < (isRgb ? 3 : 1); ++channel) {
            if (setting != nullptr)
                unknown.start = setting->as<Rgb>() != nullptr ? (*setting->as<Rgb>())[channel] : *setting->as<double>();
            unknown.start = std::clamp(unknown.start, unknown.bounds.low, unknown.bounds.high);
            unknown.channel = isRgb ? channel : -1;
            list.push_back(unknown);
        }
    }
    return {list, model, inputs};
}

std::vector<double> Unknowns::start() const {
    std::vector<double> coordinates;
    for (const Unknown& unknown : list) coordinates.push_back(unknown.coordinateOf(unknown.start));
    return coordinates;
}

double Unknowns::scaleAt(std::span<const double> coordinates) const {
    const Unknown* scale = findNamed(list, scaleName);
    return scale != nullptr ? scale->valueAt(coordinates[scale - list.data()]) : model.measuredScale;
}

Unknowns Unknowns::withScale() const {
    Unknowns more = *this;
    more.list.push_back(unknownScale(model));
    return more;
}

Settings Unknowns::apply(std::span<const double> coordinates, Model& into) const {
    Settings free;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const Unknown& unknown = list[i];
        const double value = unknown.valueAt(coordinates[i]);

        if (unknown.kind == Unknown::Kind::constant) findNamed(into.constants, unknown.name)->value = value;
        if (unknown.kind != Unknown::Kind::input) continue;
        if (unknown.channel <= 0) free.push_back({unknown.name, unknown.channel < 0 ? Value(value) : Rgb()});
        if (unknown.channel >= 0) std::get<Rgb>(free.back().value)[unknown.channel] = value;
    }
    return free;
}

}  // namespace kerato

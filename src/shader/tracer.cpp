#include "shader/tracer.h"

#include <algorithm>

#include "model/named.h"

namespace kerato {
namespace {

constexpr std::array<std::string_view, 3> directionNames{"theta_i", "theta_o", "phi"};

bool isDirection(std::string_view input) {
    return std::find(directionNames.begin(), directionNames.end(), input) != directionNames.end();
}

Traced numberOf(const Input& input, const Value& value) {
    if (const auto* rgb = std::get_if<Rgb>(&value)) return Traced(*rgb);
    return input.isAngle() ? toRadians(std::get<double>(value)) : std::get<double>(value);
}

std::string meaningOf(const Input& input) {
    if (!input.isAngle()) return fmt::format("{}, {}", input.meaning, input.allowed());
    const bool isAnyAngle = input.high - input.low > 720;
    return input.meaning + (isAnyAngle ? "; in radians"
                                       : fmt::format("; in radians, from {:.4g} to {:.4g}", toRadians(input.low),
                                                     toRadians(input.high)));
}

}  // namespace

Tracer::Tracer(const Model& model, Inputs inputs, std::vector<std::string> fixed, ShaderOptions options)
    : model_(model), inputs_(std::move(inputs)), fixed_(std::move(fixed)), options_(std::move(options)) {}

Traced Tracer::operator[](const std::string& input) {
    if (const auto known = values_.find(input); known != values_.end()) return known->second;
    const Input& definition = requireNamed(model_.inputs, "input", input);
    if (takesVectors() && isDirection(input)) return values_[input] = directionFromVectors(input);
    if (isFixed(input)) return values_[input] = fold(*findNamed(inputs_.settings(), input));
    if (!has(input) && definition.fallback && !definition.standsFor) return values_[input] = throughStandIn(definition);

    const bool isColor = definition.channels == Channels::oneOrRgb && !model_.baked;
    const Traced value =
        parameter(definition.isAngle() ? input + "_radians" : input, meaningOf(definition), isColor ? 3 : 1);
    auto& [place, added] = parameters_.back();
    place = &definition - model_.inputs.data();
    if (!definition.isGeometry && definition.fallback) added.fallback = numberOf(definition, *definition.fallback);
    return values_[input] = value;
}

void Tracer::fix(const std::string& input) {
    if (findNamed(inputs_.settings(), input)->as<Range>() == nullptr) fixed_.push_back(input);
}

double Tracer::fixed(const std::string& input) {
    const Setting& setting = *findNamed(inputs_.settings(), input);
    if (setting.as<Range>() != nullptr)
        throw InputError("the shader of {} is made for one {}; give it one value", model_.name, input);
    noteFolded(setting);
    return inputs_.samples()[input].values().front();
}

Traced Tracer::parameter(const std::string& name, const std::string& meaning, int width) {
    const Traced value = Traced::variable(static_cast<int>(parameters_.size()), name, width);
    parameters_.push_back({std::ssize(model_.inputs), {name, meaning, value}});
    return value;
}

Traced Tracer::vectorParameter(const std::string& name, const std::string& meaning,
                               const std::vector<std::string>& inputs, int width) {
    for (const std::string& input : inputs)
        if (isFixed(input)) throw InputError("{} comes from the shader's vectors, and cannot be fixed", input);
    const Traced value = parameter(name, meaning, width);
    parameters_.back().first = -1;
    parameters_.back().second.isPerLight = name == "light";
    parameters_.back().second.isInput = false;
    return value;
}

Vector<Traced> Tracer::vector(const std::string& name, const std::string& meaning,
                              const std::vector<std::string>& inputs, int width) {
    const Traced value = vectorParameter(name, meaning, inputs, width);
    return {Traced::channel(value, 0), Traced::channel(value, 1), width > 2 ? Traced::channel(value, 2) : 0};
}

Angle<Traced> Tracer::angle(const std::string& input) {
    if (!takesVectors() || !isDirection(input) || input == "phi")
        return {named(("sin_" + input).c_str(), sin((*this)[input])),
                named(("cos_" + input).c_str(), cos((*this)[input]))};
    return input == "theta_i" ? frame().light.theta : frame().thetaO;
}

Traced Tracer::cosTheta(const std::string& input) {
    if (takesVectors()) return angle(input).cos;
    return named(("cos_" + input).c_str(), max(cos((*this)[input]), hair::smallestCosTheta));
}

hair::Azimuth<Traced> Tracer::azimuth() {
    if (takesVectors()) return frame().light.phi;
    const Traced phi = (*this)["phi"];
    return {cos(phi), abs(cos(0.5 * phi))};
}

std::vector<Traced> Tracer::constants() const {
    const std::vector<double> values = model_.constantValues();
    return {values.begin(), values.end()};
}

std::vector<Parameter> Tracer::parameters() const {
    const std::multimap<std::ptrdiff_t, Parameter> byPlace(parameters_.begin(), parameters_.end());
    std::vector<Parameter> inOrder;
    for (const auto& entry : byPlace) inOrder.push_back(entry.second);
    return inOrder;
}

/// A table is looked up by its own axes. With an offset h, φ has a sign, which three dot products do not give.
bool Tracer::takesVectors() const {
    const auto takes = [&](auto name) { return findNamed(model_.inputs, name) != nullptr; };
    return !model_.baked && !has("h") && std::all_of(directionNames.begin(), directionNames.end(), takes) &&
           findNamed(model_.inputs, "theta_i")->role == Role::lightElevation;
}

const hair::Frame<Traced>& Tracer::frame() {
    if (frame_) return *frame_;
    note(
        "The vectors may be in any one space. Multiply the result by the light's irradiance at normal incidence, and "
        "by no cosine: "
        "that is in it already. Lengths are in fiber radii.");
    const bool isReversed = options_.tangent == Tangent::tipToRoot;
    const Traced light = vectorParameter("light", "unit vector from the fiber toward the light", {"theta_i", "phi"});
    const Traced view = vectorParameter("view", "unit vector from the fiber toward the camera", {"theta_o"});
    const Traced tangent = vectorParameter(
        "tangent", fmt::format("unit vector along the fiber, from {}", isReversed ? "tip to root" : "root to tip"), {});
    const double sign = isReversed ? -1 : 1;
    return frame_.emplace(
        hair::frameFromVectors(sign * dot(tangent, light), sign * dot(tangent, view), dot(light, view)));
}

Traced Tracer::directionFromVectors(const std::string& input) {
    if (input == "phi") return named("phi", Traced::apply(Operation::acos, {azimuth().cos}));
    return named(input.c_str(), Traced::apply(Operation::asin, {min(max(angle(input).sin, -1), 1)}));
}

Traced Tracer::throughStandIn(const Input& input) {
    for (const Input& other : model_.inputs) {
        if (!other.standsFor || other.quantity() != input.name || !has(other.name)) continue;
        if (other.standsFor->trace) return named(input.name.c_str(), other.standsFor->trace(*this));
        if (!(*this)[other.name].is(Operation::number))
            throw InputError("a shader of {} cannot find {} from {}; give {} instead", model_.name, input.name,
                             other.name, flagOf(input.name));
        return other.standsFor->convert(inputs_.samples()).values().front();
    }
    throw InputError("{} needs {}", model_.name, flagOf(input.name));
}

Traced Tracer::fold(const Setting& setting) {
    noteFolded(setting);
    return numberOf(inputs_.input(setting.name), setting.value);
}

void Tracer::noteFolded(const Setting& setting) {
    if (findNamed(folded_, setting.name) == nullptr) folded_.push_back(setting);
}

}  // namespace kerato

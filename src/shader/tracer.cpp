#include "shader/tracer.h"

#include <algorithm>

namespace kerato {
namespace {

constexpr std::array<std::string_view, 3> directionNames{"theta_i", "theta_o", "phi"};

bool isDirection(std::string_view input) {
    return std::find(directionNames.begin(), directionNames.end(), input) != directionNames.end();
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
    : model_(model), inputs_(std::move(inputs)), fixed_(std::move(fixed)), options_(std::move(options)) {
    for (const std::string& input : fixed_)
        if (takesVectors() && isDirection(input))
            throw InputError("{} comes from the shader's vectors, and cannot be fixed", input);
}

Traced Tracer::operator[](const std::string& input) {
    if (const auto known = values_.find(input); known != values_.end()) return known->second;
    const Input& definition = requireNamed(model_.inputs, "input", input);
    if (takesVectors() && isDirection(input)) return values_[input] = directionFromVectors(input);
    if (std::find(fixed_.begin(), fixed_.end(), input) != fixed_.end())
        return values_[input] = fold(*findNamed(inputs_.settings(), input));
    if (!has(input) && definition.fallback && !definition.standsFor) return values_[input] = throughStandIn(definition);

    const bool isColor = definition.channels == Channels::oneOrRgb && !model_.baked;
    const Traced value =
        parameter(definition.isAngle() ? input + "_radians" : input, meaningOf(definition), isColor ? 3 : 1);
    parameters_.back().first = &definition - model_.inputs.data();
    return values_[input] = value;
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

Angle<Traced> Tracer::angle(const std::string& input) {
    if (!takesVectors() || !isDirection(input)) return angleOf((*this)[input]);
    return input == "theta_i" ? frame().light.theta : frame().thetaO;
}

Traced Tracer::cosTheta(const std::string& input) {
    if (takesVectors()) return angle(input).cos;
    return named(("cos_" + input).c_str(), max(angle(input).cos, hair::smallestCosTheta));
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
    return !model_.baked && !has("h") && std::all_of(directionNames.begin(), directionNames.end(), [&](auto name) {
        return findNamed(model_.inputs, name) != nullptr;
    });
}

const hair::Frame<Traced>& Tracer::frame() {
    if (frame_) return *frame_;
    const auto vector = [&](const std::string& name, const std::string& meaning) {
        const Traced value = parameter(name, "unit vector " + meaning, 3);
        parameters_.back().first = -1;
        parameters_.back().second.isPerLight = name == "light";
        return value;
    };
    const bool isReversed = options_.tangent == Tangent::tipToRoot;
    const Traced light = vector("light", "from the fiber toward the light");
    const Traced view = vector("view", "from the fiber toward the camera");
    const Traced tangent =
        vector("tangent", isReversed ? "along the fiber, from tip to root" : "along the fiber, from root to tip");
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
    if (const auto* rgb = setting.as<Rgb>()) return Traced(*rgb);
    return inputs_.input(setting.name).isAngle() ? toRadians(*setting.as<double>()) : *setting.as<double>();
}

void Tracer::noteFolded(const Setting& setting) {
    if (findNamed(folded_, setting.name) == nullptr) folded_.push_back(setting);
}

}  // namespace kerato

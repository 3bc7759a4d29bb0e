#include "files/dialects.h"

#include <algorithm>

#include "catalog/catalog.h"
#include "catalog/hair_arguments.h"
#include "hair/roughness.h"
#include "model/error.h"
#include "model/named.h"
#include "model/resolve.h"
#include "model/text.h"

namespace kerato {
namespace {

using catalog::lobeInput;

constexpr std::array lobeNames{"R", "TT", "TRT"};

/// A material with its color turned into absorption, and its defaults filled in.
class Resolved {
  public:
    explicit Resolved(const Settings& material) {
        const Model& model = findModel("hair.chiang");
        samples_ = withStandInsConverted(model, resolvePoints(model, {{}, material}).samples());
    }

    double number(const std::string& input) const { return samples_[input].values().front(); }
    double ofLobe(const std::string& input, int lobe) const {
        return catalog::ofLobe(samples_, input, lobe).values().front();
    }
    Rgb sigma() const { return rgbOf(samples_["sigma_a"]); }
    Rgb tint(int lobe) const { return rgbOf(catalog::ofLobe(samples_, "tint", lobe)); }

    /// The inputs of single lobes that differ from the fiber's.
    std::vector<std::string> ownInputs() const {
        std::vector<std::string> names;
        for (int p = 0; p < 3; ++p) {
            for (const char* input : {"beta_m", "beta_n"})
                if (ofLobe(input, p) != number(input)) names.push_back(lobeInput(input, p));
            if (tint(p) != Rgb{1, 1, 1}) names.push_back(lobeInput("tint", p));
        }
        return names;
    }

  private:
    static Rgb rgbOf(const Column& column) {
        const auto at = [&](std::uint32_t c) { return column.at({0, 0, 0, 0, c, 0}); };
        return {at(0), at(1), at(2)};
    }

    Samples samples_;
};

/// A renderer's parameters. Each is taken once, so that what is left over is unknown.
class Parameters {
  public:
    explicit Parameters(Settings settings) : left_(std::move(settings)) {}

    std::optional<Value> take(const std::string& name) {
        known_.push_back(lowerCase(name));
        const Setting* setting = findNamed(left_, known_.back());
        if (setting == nullptr) return std::nullopt;
        Value value = setting->value;
        left_.erase(left_.begin() + (setting - left_.data()));
        return value;
    }

    template <class Kind>
    Kind take(const std::string& name, const Kind& fallback) {
        const Value value = take(name).value_or(fallback);
        if (!std::holds_alternative<Kind>(value))
            throw InputError("{} is {}, but must be like {}", name, toString(value), toString(fallback));
        return std::get<Kind>(value);
    }

    /// Renames a parameter, if it is there.
    bool pass(const std::string& name, const std::string& input, Settings& material) {
        const std::optional<Value> value = take(name);
        if (value) material.push_back({input, *value});
        return value.has_value();
    }

    void refuseTheRest() const {
        if (!left_.empty()) throw unknownName("parameter", left_.front().name, known_);
    }

  private:
    Settings left_;
    std::vector<std::string> known_;
};

Translation toPbrt(const Resolved& m) {
    return {{},
            {{"sigma_a", m.sigma()},
             {"eta", m.number("eta")},
             {"beta_m", m.number("beta_m")},
             {"beta_n", m.number("beta_n")},
             {"alpha", 0 - m.number("tilt")}},
            m.ownInputs()};
}

Settings fromPbrt(Parameters& p) {
    Settings color;
    for (const char* name : {"sigma_a", "color", "eumelanin", "pheomelanin"}) p.pass(name, name, color);
    p.pass("reflectance", "color", color);
    if (color.empty()) color.push_back({"eumelanin", 1.3});
    color.insert(color.end(), {{"eta", p.take("eta", 1.55)},
                               {"beta_m", p.take("beta_m", 0.3)},
                               {"beta_n", p.take("beta_n", 0.3)},
                               {"tilt", 0 - p.take("alpha", 2.0)}});
    return color;
}

Translation toMitsuba(const Resolved& m) {
    return {{},
            {{"sigma_a", m.sigma()},
             {"int_ior", m.number("eta")},
             {"ext_ior", 1.0},
             {"longitudinal_roughness", m.number("beta_m")},
             {"azimuthal_roughness", m.number("beta_n")},
             {"scale_tilt", 0 - m.number("tilt")}},
            m.ownInputs()};
}

Settings fromMitsuba(Parameters& p) {
    Settings material;
    const bool hasSigma = p.pass("sigma_a", "sigma_a", material);
    for (const auto& [pigment, fallback] : {std::pair{"eumelanin", 1.3}, {"pheomelanin", 0.2}})
        if (!p.pass(pigment, pigment, material) && !hasSigma) material.push_back({pigment, fallback});
    if (const double scale = p.take("scale", 1.0); scale != 1) {
        const Rgb sigma = Resolved(material).sigma();
        material = {{"sigma_a", Rgb{scale * sigma[0], scale * sigma[1], scale * sigma[2]}}};
    }
    material.insert(material.end(), {{"eta", p.take("int_ior", 1.55) / p.take("ext_ior", 1.000277)},
                                     {"beta_m", p.take("longitudinal_roughness", 0.3)},
                                     {"beta_n", p.take("azimuthal_roughness", 0.3)},
                                     {"tilt", 0 - p.take("scale_tilt", 2.0)}});
    return material;
}

/// Blender's coat makes R smoother along the fiber, and can do nothing else.
Translation toBlender(const Resolved& m) {
    const double coat = 1 - m.ofLobe("beta_m", hair::R) / m.number("beta_m");
    std::vector<std::string> lost = m.ownInputs();
    if (coat > 0) std::erase(lost, lobeInput("beta_m", hair::R));
    return {{},
            {{"absorption_coefficient", m.sigma()},
             {"ior", m.number("eta")},
             {"roughness", m.number("beta_m")},
             {"radial_roughness", m.number("beta_n")},
             {"coat", std::max(coat, 0.0)},
             {"offset", m.number("tilt")}},
            lost};
}

Settings fromBlender(Parameters& p) {
    Settings material;
    p.pass("absorption_coefficient", "sigma_a", material);
    p.pass("color", "color", material);
    const bool isPigmented = material.empty();
    for (const auto& [name, input, fallback] :
         {std::tuple{"melanin", "melanin", 0.8}, {"melanin_redness", "redness", 1.0}})
        if (!p.pass(name, input, material) && isPigmented) material.push_back({input, fallback});
    const double roughness = p.take("roughness", 0.3), radial = p.take("radial_roughness", 0.3);

    // A tint dyes the pigment: it adds the absorption of hair of that color.
    if (const Rgb tint = p.take("tint", Rgb{1, 1, 1}); isPigmented && tint != Rgb{1, 1, 1}) {
        const Rgb pigment = Resolved(material).sigma(), dye = Resolved({{"color", tint}, {"beta_n", radial}}).sigma();
        material = {{"sigma_a", Rgb{pigment[0] + dye[0], pigment[1] + dye[1], pigment[2] + dye[2]}}};
    }
    material.insert(
        material.end(),
        {{"eta", p.take("ior", 1.55)}, {"beta_m", roughness}, {"beta_n", radial}, {"tilt", p.take("offset", 2.0)}});
    const double coat = p.take("coat", 0.0);
    if (!(coat >= 0 && coat <= 1)) throw InputError("coat is {}, but must be from 0 to 1", coat);
    if (coat > 0)
        material.push_back({lobeInput("beta_m", hair::R), std::max(roughness * (1 - coat), hair::leastRoughness)});
    return material;
}

/// A roughness of chiang_hair_bsdf is a variance and a logistic scale, and its cuticle angle maps 0 to 1 onto ±90°.
Translation toMaterialX(const Resolved& m) {
    Settings parameters{{"absorption_coefficient", m.sigma()},
                        {"ior", m.number("eta")},
                        {"cuticle_angle", 0.5 + m.number("tilt") / 180}};
    for (int p = 0; p < 3; ++p)
        parameters.push_back(
            {std::string("roughness_") + lobeNames[p],
             Range{hair::varianceByLobe[p] * sqr(hair::longitudinalDeviation(m.ofLobe("beta_m", p))),
                   hair::logisticScalePerDeviation * hair::azimuthalDeviation(m.ofLobe("beta_n", p))}});
    for (int p = 0; p < 3; ++p) parameters.push_back({std::string("tint_") + lobeNames[p], m.tint(p)});
    return {{}, parameters, {}};
}

Settings fromMaterialX(Parameters& p) {
    Settings material{{"sigma_a", p.take("absorption_coefficient").value_or(0.0)},
                      {"eta", p.take("ior", 1.55)},
                      {"tilt", 180 * (p.take("cuticle_angle", 0.5) - 0.5)}};
    constexpr std::array defaults{0.1, 0.05, 0.2};
    std::array<std::array<double, 3>, 2> betas{};
    for (int lobe = 0; lobe < 3; ++lobe) {
        const Range pair = p.take(std::string("roughness_") + lobeNames[lobe], Range{defaults[lobe], defaults[lobe]});
        const auto betaFor = [&](double (*deviationOf)(double), double deviation) {
            // The margin is for digits lost in print.
            if (!(deviation >= 0.9999 * deviationOf(hair::leastRoughness) && deviation <= 1.0001 * deviationOf(1)))
                throw InputError("roughness_{} is [{}, {}], which is outside a roughness of {} to 1", lobeNames[lobe],
                                 pair.low, pair.high, hair::leastRoughness);
            return std::max(hair::roughnessFor(deviationOf, deviation), hair::leastRoughness);
        };
        betas[0][lobe] = betaFor(hair::longitudinalDeviation, std::sqrt(pair.low / hair::varianceByLobe[lobe]));
        betas[1][lobe] = betaFor(hair::azimuthalDeviation, pair.high / hair::logisticScalePerDeviation);
        if (const auto tint = p.take(std::string("tint_") + lobeNames[lobe]); tint && *tint != Value(Rgb{1, 1, 1}))
            material.push_back({lobeInput("tint", lobe), *tint});
    }
    // TT's roughness is the fiber's, since it is R's that is most often changed. Digits lost in print are no change.
    for (const auto& [input, beta] : {std::pair{"beta_m", betas[0]}, {"beta_n", betas[1]}}) {
        material.push_back({input, beta[hair::TT]});
        for (int lobe = 0; lobe < 3; ++lobe)
            if (std::abs(beta[lobe] - beta[hair::TT]) > 1e-5) material.push_back({lobeInput(input, lobe), beta[lobe]});
    }
    return material;
}

Translation toKaris(const Resolved& m) {
    Rgb color = m.sigma();
    for (double& channel : color) channel = std::exp(-4 * channel);
    std::vector<std::string> lost = m.ownInputs();
    lost.emplace_back("beta_n");
    if (m.number("eta") != 1.55) lost.emplace_back("eta");
    if (m.number("tilt") != 2) lost.emplace_back("tilt");
    return {
        {}, {{"base_color", color}, {"roughness", std::sqrt(hair::longitudinalDeviation(m.number("beta_m")))}}, lost};
}

Settings fromKaris(Parameters& p) {
    Settings material;
    for (const char* name : {"base_color", "roughness"}) p.pass(name, name, material);
    return material;
}

struct Dialect {
    std::string_view name;
    Translation (*write)(const Resolved&);
    Settings (*read)(Parameters&);
};

constexpr std::array dialects{Dialect{"pbrt", toPbrt, fromPbrt}, Dialect{"mitsuba", toMitsuba, fromMitsuba},
                              Dialect{"blender", toBlender, fromBlender},
                              Dialect{"materialx", toMaterialX, fromMaterialX}, Dialect{"karis", toKaris, fromKaris}};

}  // namespace

std::vector<Translation> translations(const Settings& material) {
    const auto isOfHair = [](const Setting& setting) {
        return findNamed(findModel("hair.marschner").inputs, setting.name) != nullptr ||
               findNamed(findModel("hair.chiang").inputs, setting.name) != nullptr;
    };
    if (std::count_if(material.begin(), material.end(), isOfHair) * 2 < std::ssize(material)) return {};
    // An index and a roughness alone are a surface's.
    const auto isOfHairAlone = [&](const Setting& s) {
        return isOfHair(s) && s.name != "eta" && s.name != "roughness";
    };
    if (findNamed(material, "eta") != nullptr && std::none_of(material.begin(), material.end(), isOfHairAlone))
        return {};
    const Resolved resolved(material);
    std::vector<Translation> all;
    for (const Dialect& dialect : dialects) {
        all.push_back(dialect.write(resolved));
        all.back().renderer = dialect.name;
    }
    return all;
}

Settings fromRenderer(const std::string& renderer, const Settings& parameters) {
    Parameters left(parameters);
    Settings material = requireNamed(dialects, "renderer", renderer).read(left);
    left.refuseTheRest();
    return material;
}

}  // namespace kerato

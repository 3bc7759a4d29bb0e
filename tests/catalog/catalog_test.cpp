// What must hold for every model, so that a new one is tested by being listed.
#include <rapidcheck.h>

#include "catalog/eye_inputs.h"
#include "cpu/cpu_device.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

/// Any allowed value, and one of the ends two times in five. An unbounded input is tried up to 1000.
double anyValue(const Input& input) {
    double low = std::max(input.low, -1000.0), high = std::min(input.high, 1000.0);
    if (const Input* dimension = findNamed(catalog::eyeGeometry(), input.name);
        input.name == "eyeball_radius" || (dimension != nullptr && !input.name.starts_with("eta"))) {
        // Further from their defaults, dimensions that are drawn one by one seldom make an eye.
        const double usual = std::get<double>(*input.fallback), reach = input.isAngle() ? 5 : 0.03 * std::abs(usual);
        std::tie(low, high) = std::pair(usual - reach, usual + reach);
    }
    if (!input.boundedBy.empty()) std::tie(low, high) = std::pair(-8, 8);
    const double fraction = std::clamp(*rc::gen::resize(100, rc::gen::inRange(-3333, 13333)) / 1e4, 0.0, 1.0);
    return std::lerp(low, high, std::isinf(input.high) && low == 0 ? std::pow(fraction, 6) : fraction);
}

/// A value for each input, by its own name or through one family of its stand-ins.
Settings anySettings(const Model& model) {
    Settings all;
    for (const Input& quantity : model.inputs) {
        if (quantity.standsFor || quantity.isImage || (!quantity.fallback && *rc::gen::arbitrary<bool>())) continue;
        std::vector<std::string> families;
        for (const Input& input : model.inputs)
            if (input.quantity() == quantity.name) families.push_back(input.family());
        const std::string family = *rc::gen::elementOf(families);
        for (const Input& input : model.inputs)
            if (input.family() == family)
                all.push_back(
                    {input.name, input.choices.empty() ? Value(anyValue(input)) : *rc::gen::elementOf(input.choices)});
    }
    return all;
}

/// Every output, one after another.
template <class Real>
std::vector<double> everyOutput(Device& device, const Model& model, const Samples& samples) {
    Job job(device, std::same_as<Real, float> ? Precision::single : Precision::reference);
    std::vector<double> all;
    for (const Field& field : evaluate(model, job, samples, outputIndices(model, namesOf(model.outputs))))
        for (const Real value : job.read<Real>(field)) all.push_back(value);
    return all;
}

using Catalog = DeviceTest;
KERATO_ON_EVERY_DEVICE(Catalog);

TEST_P(Catalog, AnyAllowedInputGivesFiniteValuesThatAgree) {
    rc::detail::TestParams seeded;
    seeded.seed = 20270102;
    for (const Model& model : allModels()) {
        const bool bakesForEachCase = findNamed(model.inputs, "filter") != nullptr || model.name == "eye.caustic-mask";
        seeded.maxSuccess = model.isStochastic || model.isCostly ? 15 : 150;
        if (bakesForEachCase) seeded.maxSuccess = model.name == "hair.lut" ? 30 : 4;
        const auto property = [&] {
            const Settings given = anySettings(model);
            for (const Setting& setting : given)
                RC_LOG() << flagOf(setting.name) << ' ' << toString(setting.value) << ' ';
            const Samples samples = resolvePoints(model, {given}).samples();
            const std::vector<double> exact = everyOutput<double>(cpu(), model, samples),
                                      doubles = everyOutput<double>(device(), model, samples),
                                      floats = everyOutput<float>(device(), model, samples);
            for (std::size_t i = 0; i < exact.size(); ++i) {
                RC_ASSERT(std::isfinite(exact[i]) && std::isfinite(floats[i]));
                RC_ASSERT(!model.isLight || (exact[i] >= 0 && floats[i] >= 0));
                // Rounding sends paths other ways; slab_test.cpp has their agreement.
                if (model.isStochastic) continue;
                // An output that is not light may be a sum that cancels.
                RC_ASSERT(std::abs(doubles[i] - exact[i]) <=
                          1e-9 * std::abs(exact[i]) + (model.isLight ? 1e-15 : 1e-12));
                // On the flank of the sharpest lobe, rounding an angle to float moves the value by parts in a
                // thousand.
                RC_ASSERT(std::abs(floats[i] - exact[i]) <= 5e-3 * std::abs(exact[i]) + 1e-6);
            }
        };
        const auto result =
            rc::detail::checkTestable(property, rc::detail::TestMetadata{model.name, model.name}, seeded);
        std::ostringstream report;
        rc::detail::printResultMessage(result, report);
        EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << model.name << ": " << report.str();
    }
}

TEST_P(Catalog, LargeGridsAgreeWithTheirSlices) {
    for (const Model& model : allModels()) {
        if (model.isStochastic) continue;
        const Samples samples = resolveTable(model, {}).samples();
        const std::string& output = model.outputs.back().name;
        const std::vector<double> whole = valuesOf(device(), Precision::single, model, samples, output);
        ASSERT_EQ(whole.size(), samples.shape().count());
        const auto [least, greatest] = std::minmax_element(whole.begin(), whole.end());
        const double peak = std::max(-*least, *greatest);
        for (std::uint32_t index = 0; index < whole.size();
             index += 1 + static_cast<std::uint32_t>(whole.size() / 37)) {
            const PerAxis position = samples.shape().position(index);
            PerAxis corner = position;
            corner[channelAxis] = 0;
            const Samples point = samples.slice(corner, Shape::along(channelAxis, model.isRgb ? 3 : 1));
            ASSERT_NEAR(
                whole[index],
                valuesOf(cpu(), Precision::reference, model, point, output)[model.isRgb ? position[channelAxis] : 0],
                1e-4 * peak)
                << model.name << " " << index;
        }
    }
}

TEST(CatalogEntries, ListTheConstantsOfTheirFormulas) {
    for (const Model& model : allModels()) {
        if (!model.formula) continue;
        Job job(cpu(), Precision::single);
        const Call call = model.formula(job, samplesOf(model, ""));
        EXPECT_EQ(std::ssize(model.constants),
                  std::visit([]<class F>(const F&) { return constantCount<F>; }, call.formula))
            << model.name;
        EXPECT_EQ(std::ssize(model.outputs), call.outputCount) << model.name;
        EXPECT_TRUE(model.constants.empty() || model.against) << model.name;
        for (const Constant& constant : model.constants)
            EXPECT_EQ(std::clamp(constant.value, constant.bounds.low, constant.bounds.high), constant.value);
    }
}

TEST(CatalogEntries, AValueDoesNotDependOnItsNeighbors) {
    const std::vector<double> together = eval("hair.azimuthal", "beta_n 0.02:1:8 phi 20", "trt");
    EXPECT_EQ(together.front(), eval("hair.azimuthal", "beta_n 0.02 phi 20", "trt").front());
    EXPECT_EQ(together.back(), eval("hair.azimuthal", "beta_n 1 phi 20", "trt").front());
}

TEST(CatalogEntries, ATableDoesNotDependOnTheThreadCount) {
    const Model& model = findModel("hair.deon");
    const Samples samples = resolveTable(model, {}).samples();
    EXPECT_EQ(valuesOf(*makeCpuDevice(1), Precision::single, model, samples, "total"),
              valuesOf(*makeCpuDevice(5), Precision::single, model, samples, "total"));
}

}  // namespace
}  // namespace kerato::test

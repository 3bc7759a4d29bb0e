// What kerato's own approximations promise.
#include <random>

#include "fitting/fit.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

struct Promise {
    const char* model;
    double misplacedLight, energyGain;
};

constexpr std::array promises{Promise{"hair.fast", 0.03, 0.05}, Promise{"hair.accurate", 0.01, 0.02},
                              Promise{"hair.lut", 0.0025, 0.02}};

using RealTime = DeviceTest;
KERATO_ON_EVERY_DEVICE(RealTime);

TEST_P(RealTime, MisplaceNoMoreThanPromised) {
    for (const Promise& promise : promises) {
        const bool hasTexture = std::string_view(promise.model) == "hair.lut";
        EXPECT_LE(errorsOf(device(), findModel(promise.model), hasTexture ? "filter gpu" : "").overall.misplacedLight,
                  promise.misplacedLight)
            << promise.model;
    }
}

TEST(RealTimeHair, GainsLittleEnergyWhenNothingIsAbsorbed) {
    const Model& exact = findModel("hair.chiang");
    const Inputs inputs = resolveDomain({&exact}, {settings("sigma_a 0")});
    for (const Promise& promise : promises) {
        const Model& model = findModel(promise.model);
        Sampling sampling = sampleLights(Comparison::of({model}, {}, {settings("sigma_a 0")}).inputs, {48, 192});
        const auto grid = [&](const char* input, int axis, int count) {
            const Range range = *findNamed(inputs.settings(), input)->as<Range>();
            sampling.samples.set(input, Column::tabulate(axis, count, [&](double i) {
                                     return std::lerp(range.low, range.high, i / (count - 1));
                                 }));
        };
        grid("theta_o", 2, 33);
        grid("beta_m", 3, 7);
        grid("beta_n", channelAxis, 9);
        Job job(cpu(), Precision::single);
        const Field total = evaluate(model, job, sampling.samples, {model.outputIndex("total")}).front();
        const std::vector<double> means = sampling.caseMeans(job.read<float>(total));
        RecordProperty(model.name,
                       fmt::format("{:.4f} to {:.4f}", 4 * pi * *std::min_element(means.begin(), means.end()),
                                   4 * pi * *std::max_element(means.begin(), means.end())));
        EXPECT_LE(4 * pi * *std::max_element(means.begin(), means.end()), 1 + promise.energyGain) << model.name;
        EXPECT_GE(4 * pi * *std::min_element(means.begin(), means.end()), 0.85) << model.name;
    }
}

TEST(RealTimeHair, FollowsATiltThatItWasNotFittedAt) {
    for (const Promise& promise : promises)
        for (const char* tilt : {"tilt -3", "tilt 0", "tilt 5"})
            EXPECT_LE(errorsOf(cpu(), findModel(promise.model), tilt).overall.misplacedLight,
                      1.25 * promise.misplacedLight)
                << promise.model << ' ' << tilt;
}

TEST(RealTimeHair, NeverBrightensWithAbsorption) {
    for (const Promise& promise : promises) {
        const std::vector<double> values =
            eval(promise.model, "sigma_a 0:40:200 theta_o -90:90:7 phi 0:180:9 beta_n 0.05:1:5 theta_i -20", "total");
        for (std::size_t i = 1; i < values.size(); ++i)
            ASSERT_TRUE(i % 200 == 0 || values[i] <= values[i - 1]) << promise.model << ' ' << i;
    }
}

TEST(RealTimeHair, ClosedFormsGainFromARefitToANarrowerRangeOrToDeon) {
    for (const char* model : {"hair.fast", "hair.accurate"}) {
        for (const auto& [against, inputs] :
             {std::pair("hair.chiang", "beta_m 0.25:0.35 beta_n 0.25:0.35"), std::pair("hair.deon", "")}) {
            const Fit result =
                fit(cpu(), Comparison::of({findModel(model)}, findModel(against), {settings(inputs)}), {});
            EXPECT_TRUE(result.converged) << model << ' ' << against;
            EXPECT_LT(result.after.overall.misplacedLight, result.before.overall.misplacedLight)
                << model << ' ' << against;
        }
    }
}

/// Within their bounds, no constants make the light negative or endless, at the ends of any input.
TEST(RealTimeHair, StaysFiniteWhateverAFitFinds) {
    std::mt19937 random(4);
    for (const Promise& promise : promises) {
        Model model = findModel(promise.model);
        for (int trial = 0; trial < 60; ++trial) {
            for (Constant& c : model.constants)
                c.value = std::lerp(c.bounds.low, c.bounds.high, static_cast<double>(random() % 3) / 2);
            const std::string inputs = fmt::format(
                "theta_i -90:90:7 theta_o -90:90:7 phi 0:180:4 beta_n 0.02:1:3 sigma_a 0,1,1e9 beta_m {} tilt {}",
                trial % 2 == 0 ? 0.02 : 1, 15 * (trial % 3 - 1));
            for (const double value : valuesOf(cpu(), Precision::single, model, samplesOf(model, inputs), "total"))
                ASSERT_TRUE(std::isfinite(value) && value >= 0) << model.name << ' ' << trial;
        }
    }
}

TEST(Lut, HoldsAnyIndexAndEitherExactModel) {
    EXPECT_LE(errorsOf(cpu(), findModel("hair.lut"), "eta 1.33").overall.misplacedLight, 0.005);
    const Comparison deon = Comparison::of({findModel("hair.lut")}, findModel("hair.deon"), {}).headlines();
    EXPECT_LE(measureErrors(cpu(), deon, resolveLights(cpu(), deon)).front().overall.misplacedLight, 0.005);
    EXPECT_THAT(refusalOf([] { eval("hair.lut", "eta 1.4:1.6:3", "total"); }), HasSubstr("for one value"));
}

}  // namespace
}  // namespace kerato::test

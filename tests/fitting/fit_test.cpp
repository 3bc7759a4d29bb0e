#include "fitting/fit.h"

#include <set>

#include "cpu/cpu_device.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

Comparison comparisonOf(const std::string& model, const std::string& against = "", const std::string& inputs = "") {
    return Comparison::of({findModel(model)}, against.empty() ? std::nullopt : std::optional(findModel(against)),
                          {settings(inputs)});
}

double constantOf(const Fit& result, const std::string& name) {
    return findNamed(result.model.constants, name)->value;
}

using Fitting = DeviceTest;
KERATO_ON_EVERY_DEVICE(Fitting);

/// The expected figures are from least squares outside the project, over cell midpoints of the same domain.
TEST_P(Fitting, RefitsEachOfKarissParts) {
    struct Part {
        const char *model, *against;
        double publishedRms, a, b, rms;
    };
    for (const Part& part : {Part{"karis.d-tt", "", 0.0928, -1.858, -2.545, 0.0475},
                             Part{"karis.d-tt", "karis.logistic", 0.00940, -3.471, -3.828, 0.00711},
                             Part{"karis.d-trt", "", 0.1334, 10.75, -10.58, 0.1219},
                             Part{"karis.d-trt", "karis.logistic", 0.01787, 17.75, -17.55, 0.01293},
                             Part{"karis.h-tt", "", 0.0548, 0.766, 0.956, 0.0343},
                             Part{"karis.eta-prime", "", 0.00414, 1.193, 0.363, 0.00278}}) {
        SCOPED_TRACE(std::string(part.model) + " " + part.against);
        const Fit result = fit(device(), comparisonOf(part.model, part.against), {});
        EXPECT_TRUE(result.converged);
        EXPECT_NEAR(constantOf(result, "a") / part.a, 1, 0.005);
        EXPECT_NEAR(constantOf(result, "b") / part.b, 1, 0.005);
        EXPECT_NEAR(result.before.overall.rms / part.publishedRms, 1, 0.005);
        EXPECT_NEAR(result.after.overall.rms / part.rms, 1, 0.005);
    }
}

TEST_P(Fitting, RefitsTheWholeModel) {
    const Fit result = fit(device(), comparisonOf("hair.karis"), {});
    EXPECT_TRUE(result.converged);
    EXPECT_NEAR(result.before.overall.misplacedLight, 0.43, 0.005);
    EXPECT_LE(result.after.overall.misplacedLight, 0.29);
    EXPECT_EQ(constantOf(result, "eta_a"), 1.19);
    const std::vector<double> transmitted =
        valuesOf(device(), Precision::single, result.model, samplesOf(result.model, "phi 0:180:91"), "tt");
    EXPECT_GT(*std::min_element(transmitted.begin(), transmitted.end()), 1e-6) << "h has passed 1";
    // Each lobe is still itself, and so is better than it was.
    for (int lobe = 0; lobe < 3; ++lobe)
        EXPECT_LT(result.after.outputs[lobe].misplacedLight, result.before.outputs[lobe].misplacedLight);
}

TEST_P(Fitting, RecoversPlantedConstants) {
    Model planted = findModel("hair.karis");
    const Settings moved = settings("shift_r -0.1 width_tt 0.6 backlit 0.8 tt_a -3 trt_path 1.1");
    for (const Setting& constant : moved) findNamed(planted.constants, constant.name)->value = *constant.as<double>();
    const Request request{settings("highlight exact eumelanin 0.1:1")};
    const Fit result = fit(device(), Comparison::of({findModel("hair.karis")}, planted, request),
                           {.free = namesOf(moved), .samples = 50001});
    EXPECT_TRUE(result.converged);
    for (const Setting& constant : moved)
        EXPECT_NEAR(constantOf(result, constant.name), *constant.as<double>(), 1e-4) << constant.name;
}

TEST_P(Fitting, GivesTheSameBitsEveryTime) {
    const auto constants = [&] { return fit(device(), comparisonOf("karis.d-trt"), {}).model.constantValues(); };
    EXPECT_EQ(constants(), constants());
}

TEST(Fit, DoesNotDependOnTheThreadCount) {
    const auto constants = [](int threads) {
        return fit(*makeCpuDevice(threads), comparisonOf("karis.h-tt"), {}).model.constantValues();
    };
    EXPECT_EQ(constants(1), constants(3));
}

TEST(Fit, ABoundActsAsIfTheConstantWereFixedThere) {
    const Fit bounded = fit(cpu(), comparisonOf("karis.d-tt"), {.bounds = settings("a -5:-2.5")});
    const Fit fixed = fit(cpu(), comparisonOf("karis.d-tt"), {.free = {"b"}, .start = settings("a -2.5")});
    EXPECT_EQ(constantOf(bounded, "a"), -2.5);
    EXPECT_THAT(bounded.atBound, ElementsAre("a"));
    EXPECT_NEAR(constantOf(bounded, "b"), constantOf(fixed, "b"), 1e-4);
}

TEST(Fit, SurvivesConstantsThatAreRedundantOrIdle) {
    // At one φ only a cos φ + b is known.
    const Fit redundant = fit(cpu(), comparisonOf("karis.d-tt", "", "phi 150 theta 0:0.001"), {});
    EXPECT_TRUE(redundant.converged);
    EXPECT_LT(redundant.after.overall.misplacedLight, 1e-4);

    const Fit idle =
        fit(cpu(), comparisonOf("hair.karis", "", "tilt 0"), {.free = {"shift_r", "gain_r"}, .samples = 20000});
    EXPECT_THAT(idle.unaffecting, ElementsAre("shift_r"));
    EXPECT_EQ(constantOf(idle, "shift_r"), -0.07);
}

TEST(Fit, SaysWhenItDidNotConverge) {
    EXPECT_FALSE(fit(cpu(), comparisonOf("karis.d-tt"), {.maxIterations = 1}).converged);
}

TEST(Fit, TheMisplacedLightObjectiveBeatsLeastSquaresOnIt) {
    const Fit squares = fit(cpu(), comparisonOf("hair.karis"), {.objective = Objective::squares, .samples = 200000});
    const Fit robust = fit(cpu(), comparisonOf("hair.karis"), {.samples = 200000});
    EXPECT_LT(squares.after.overall.rms, robust.after.overall.rms);
    EXPECT_LT(robust.after.overall.misplacedLight, squares.after.overall.misplacedLight);
}

TEST(Fit, RefusesWhatItCannotDo) {
    const auto refusal = [](const FitOptions& options) {
        return refusalOf([&] { checkFit(findModel("hair.karis"), options); });
    };
    EXPECT_THAT(refusal({.free = {"backlite"}}), HasSubstr("did you mean backlit?"));
    EXPECT_THAT(refusal({.bounds = settings("backlit 0:2")}), HasSubstr("from 0 to 1"));
    EXPECT_THAT(refusal({.start = settings("backlit nan")}), HasSubstr("from 0 to 1"));
    EXPECT_THAT(refusalOf([] { comparisonOf("karis.h-tt", "hair.albedo"); }), HasSubstr("no output in common"));
    EXPECT_THAT(refusalOf([] { comparisonOf("hair.karis", "hair.azimuthal"); }), HasSubstr("not the same quantity"));
    EXPECT_THAT(refusal({.free = {"f0"}, .bounds = settings("backlit 0:0.2")}), HasSubstr("not free"));
    EXPECT_THAT(refusalOf([] { comparisonOf("hair.chiang"); }), HasSubstr("--against"));
}

TEST(Sampling, NoTestSampleWasSeenByTheFit) {
    for (const char* model : {"hair.karis", "karis.d-tt", "karis.eta-prime"}) {
        const Inputs inputs = comparisonOf(model).inputs;
        const LightGrid grid = coarsestLights(comparisonOf(model));
        const Samples seen = sampleDomain(inputs, grid, 128 * grid.count(), Purpose::fitting).samples;
        const Samples unseen = sampleDomain(inputs, grid, 1536 * grid.count(), Purpose::testing).samples;
        for (const Setting& range : inputs.settingsOf<Range>()) {
            const std::set<double> values(seen[range.name].values().begin(), seen[range.name].values().end());
            for (const double value : unseen[range.name].values())
                ASSERT_FALSE(values.contains(value)) << model << " " << range.name;
        }
    }
}

}  // namespace
}  // namespace kerato::test

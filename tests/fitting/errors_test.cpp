#include "fitting/errors.h"

#include "tests/support/support.h"

namespace kerato::test {
namespace {

ModelErrors errorsOf(const Model& model, const Model& against, const std::string& inputs) {
    const Comparison comparison = Comparison::of({model}, against, {settings(inputs)});
    return measureErrors(cpu(), comparison, resolveLights(cpu(), comparison)).front();
}

Model withConstant(const std::string& name, const std::string& constant, double value) {
    Model model = findModel(name);
    findNamed(model.constants, constant)->value = value;
    return model;
}

TEST(Errors, HaveTheirClosedFormsForAScaledLobe) {
    // Against exp(a cos φ + b), a model that is k times as much misplaces k − 1, and its mean square is e^2b I₀(2a).
    const double k = 1.25, a = -3.65, b = -3.98;
    const Error error = errorsOf(withConstant("karis.d-tt", "b", b + std::log(k)), findModel("karis.d-tt"), "").overall;
    EXPECT_NEAR(error.misplacedLight, k - 1, 1e-5);
    EXPECT_NEAR(error.energyGain, k - 1, 1e-5);
    EXPECT_NEAR(error.rms, (k - 1) * std::exp(b) * std::sqrt(std::cyl_bessel_i(0, -2 * a)), 1e-6);
    EXPECT_NEAR(error.max, (k - 1) * std::exp(b - a), 1e-4);
    EXPECT_NEAR(*error.worstPoint.front().as<double>(), 180, 0.5);
}

/// The expected figures are from outside the project.
TEST(Errors, OfKarisOnTheStandardDomain) {
    const Model& chiang = findModel("hair.chiang");
    const Model backlit = withConstant("hair.karis", "backlit", 1);
    EXPECT_NEAR(errorsOf(findModel("hair.karis"), chiang, "").overall.misplacedLight, 0.43, 0.005);
    EXPECT_NEAR(errorsOf(backlit, chiang, "").overall.misplacedLight, 0.39, 0.007);
    EXPECT_NEAR(errorsOf(backlit, chiang, "beta_n 0.2").overall.misplacedLight, 0.30, 0.007);
}

TEST(Errors, TheEnergyOfAMissingLobeIsItsAlbedoEvenWhenLobesAreSharp) {
    const ModelErrors errors =
        errorsOf(findModel("hair.karis"), findModel("hair.chiang"), "sigma_a 0 theta_o 0 beta_m 0.02 beta_n 0.03");
    EXPECT_NEAR(findNamed(errors.outputs, "residual")->energyGain, -0.007582, 2e-5);
}

TEST(Errors, DoNotDependOnWhereTheSharpestLobeFallsOnTheGrid) {
    const auto error = [](const std::string& view) {
        return errorsOf(findModel("hair.karis"), findModel("hair.chiang"),
                        "roughness 0.05 beta_n 0.3 sigma_a 0.5 theta_o " + view)
            .overall.misplacedLight;
    };
    EXPECT_NEAR(error("10"), error("10.03"), 0.003);
}

TEST(Errors, TheWorstPointHoldsTheWorstDifference) {
    const Error error = errorsOf(findModel("hair.karis"), findModel("hair.chiang"), "sigma_a 2,0.1,1").overall;
    std::string point = "sigma_a 0.1";
    for (const Setting& setting : error.worstPoint)
        if (setting.name != "channel") point += " " + setting.name + " " + toString(setting.value);
    EXPECT_EQ(toString(error.worstPoint.back().value), "G");
    EXPECT_NEAR(std::abs(eval("hair.karis", point, "total")[0] - eval("hair.chiang", point, "total")[0]) / error.max, 1,
                1e-3);
}

TEST(Errors, AreRefusedWhereThereIsNoLight) {
    const Comparison comparison = Comparison::of({findModel("hair.karis")}, std::nullopt, {settings("eta 1")}, {"r"});
    EXPECT_THAT(refusalOf([&] { measureErrors(cpu(), comparison, coarsestLights(comparison)); }),
                HasSubstr("is zero all over"));
}

}  // namespace
}  // namespace kerato::test

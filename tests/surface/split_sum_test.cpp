#include "shader/shader.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

using SplitSum = DeviceTest;
KERATO_ON_EVERY_DEVICE(SplitSum);

double whiteAlbedo(const std::string& inputs) {
    return one("surface.dfg", inputs, "scale") + one("surface.dfg", inputs, "bias");
}

TEST(SplitSumLaws, MeetsTheKnownValuesAlongTheNormal) {
    EXPECT_NEAR(whiteAlbedo("n_dot_v 1 roughness 1"), 1 - std::numbers::ln2, 1e-7);
    EXPECT_NEAR(whiteAlbedo("n_dot_v 1 roughness 0.5"), 0.915812, 1e-6);
}

TEST(SplitSumLaws, AMirrorIsSchlicksCurve) {
    for (const std::string visibility : {"correlated", "joint", "separable", "schlick"}) {
        EXPECT_NEAR(one("surface.dfg", "n_dot_v 0.3 roughness 0 visibility " + visibility, "bias"), std::pow(0.7, 5),
                    1e-6);
        EXPECT_NEAR(whiteAlbedo("n_dot_v 0.3 roughness 0 visibility " + visibility), 1, 1e-6);
    }
}

TEST(SplitSumLaws, TheVisibilitiesMeetOtherIntegrals) {
    EXPECT_NEAR(0.04 * one("surface.dfg", "n_dot_v 0.5 roughness 0.6 visibility joint", "scale") +
                    one("surface.dfg", "n_dot_v 0.5 roughness 0.6 visibility joint", "bias"),
                one("surface.albedo", "of ggx-fast theta_o 60 roughness 0.6 f0 0.04", "total"), 1e-5);
    // At α = 1, D is 1/π, and both separable forms are 1 / ((1 + N·V)(1 + N·L)).
    for (const std::string visibility : {"separable", "schlick"})
        EXPECT_NEAR(whiteAlbedo("n_dot_v 0.4 roughness 1 visibility " + visibility), 2 * (1 - std::numbers::ln2) / 1.4,
                    1e-6);
}

TEST_P(SplitSum, ATableIsWithinItsTolerance) {
    const Model& model = findModel("surface.dfg");
    for (const std::string visibility : {"correlated", "joint", "separable", "schlick"}) {
        const Samples samples = samplesOf(model, "n_dot_v 0.02:1:128 roughness 0:1:128 visibility " + visibility);
        for (const char* output : {"scale", "bias"})
            EXPECT_THAT(valuesOf(device(), Precision::single, model, samples, output),
                        ::testing::Pointwise(::testing::DoubleNear(1e-4),
                                             valuesOf(cpu(), Precision::reference, model, samples, output)));
    }
}

TEST_P(SplitSum, TheClosedFormBeatsARationalFitOfTheSameCost) {
    const Model& model = findModel("surface.dfg-fast");
    for (const Error& output : errorsOf(device(), model).outputs) EXPECT_LT(output.rms, 0.0048) << output.name;
    // Two ratios with 36 coefficients in all take 33 multiply-adds and two divisions.
    const Cost cost = traceShader(model, {}, {}).cost();
    EXPECT_LE(cost.operations(), 41);
}

/// The cloth lobe as published, summed over a grid of lights.
double clothBySum(double cosView, double roughness) {
    constexpr int steps = 600;
    const double alpha = sqr(roughness), sinView = std::sqrt(1 - sqr(cosView));
    double sum = 0;
    for (int i = 0; i < steps; ++i) {
        for (int j = 0; j < steps; ++j) {
            const double root = (i + 0.5) / steps, cosLight = sqr(root), phi = pi * (j + 0.5) / steps;
            const double lightDotView = cosLight * cosView + std::sqrt(1 - sqr(cosLight)) * sinView * std::cos(phi);
            const double sin2Half = 1 - sqr(cosLight + cosView) / (2 + 2 * lightDotView);
            const double d = (2 + 1 / alpha) * std::pow(sin2Half, 0.5 / alpha) / (2 * pi);
            sum += d / (4 * (cosLight + cosView - cosLight * cosView)) * cosLight * 2 * root;
        }
    }
    return sum * 2 * pi / sqr(steps);
}

TEST(Cloth, IsTheIntegralOfThePublishedLobe) {
    for (const double cosView : {0.004, 0.1, 0.5, 0.95, 1.0}) {
        for (const double roughness : {0.1, 0.3, 0.6, 1.0}) {
            const double exact = clothBySum(cosView, roughness);
            EXPECT_NEAR(one("surface.dfg-cloth", fmt::format("n_dot_v {} roughness {}", cosView, roughness), "cloth"),
                        exact, 1e-4 * exact + 1e-6)
                << cosView << " " << roughness;
        }
    }
}

}  // namespace
}  // namespace kerato::test

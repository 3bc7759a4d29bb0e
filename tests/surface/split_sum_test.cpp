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

}  // namespace
}  // namespace kerato::test

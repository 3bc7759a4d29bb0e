#include "fitting/fit.h"
#include "shader/shader.h"
#include "tests/support/shell.h"

namespace kerato::test {
namespace {

Fit refit(Device& device, const char* model, const std::string& inputs = "") {
    return fit(device, Comparison::of({findModel(model)}, {}, {settings(inputs)}), {});
}

using EyeErrors = DeviceTest;
KERATO_ON_EVERY_DEVICE(EyeErrors);

/// The expected figures are from outside the project.
TEST_P(EyeErrors, OfTheUsualRefractions) {
    const Error parallax = errorsOf(device(), findModel("eye.parallax")).overall;
    EXPECT_NEAR(parallax.rms, 0.59, 0.01);
    EXPECT_NEAR(parallax.max, 1.7, 0.06);
    const Fit snell = refit(device(), "eye.snell");
    EXPECT_NEAR(snell.before.overall.rms, 0.014, 0.0005);
    EXPECT_NEAR(snell.before.overall.max, 0.051, 0.003);
    EXPECT_NEAR(snell.after.overall.rms, 0.0092, 0.0002);
    EXPECT_LE(errorsOf(device(), findModel("eye.fast")).overall.rms, 0.004);
}

TEST(EyeApproximations, FastCostsLittleMoreThanSnell) {
    EXPECT_LE(shaderCost(findModel("eye.fast"))->operations(), 1.5 * shaderCost(findModel("eye.snell"))->operations());
}

TEST(EyeApproximations, SnellIsExactForAnEyeOfOneSurface) {
    EXPECT_LT(errorsOf(cpu(), findModel("eye.snell"), "eta_cornea 1.336 eta_aqueous 1.336").overall.max, 1e-5);
}

TEST(EyeApproximations, OfTheCausticBeatUnrealsRefitted) {
    const Fit unreal = refit(cpu(), "eye.caustic-unreal");
    EXPECT_TRUE(unreal.converged);
    EXPECT_LE(errorsOf(cpu(), findModel("eye.caustic-fast")).overall.misplacedLight,
              unreal.after.overall.misplacedLight / 2);
    EXPECT_LE(errorsOf(cpu(), findModel("eye.caustic-table"), "filter gpu").overall.misplacedLight, 0.02);
    EXPECT_LE(shaderCost(findModel("eye.caustic-table"))->textureBytes, 128 * 1024);
}

TEST(EyeApproximations, GaussiansFitEachChannelOfATissue) {
    const Fit result = refit(cpu(), "eye.gaussians", "albedo 0.999,0.99,0.9 optical_depth 6 g 0 paths 300000");
    EXPECT_TRUE(result.converged);
    EXPECT_LT(result.after.overall.misplacedLight, 0.1);
}

TEST(EyeReport, DrawsTheErrorOverTheIrisAndAgainstTheAngle) {
    const ScratchFolder scratch;
    EXPECT_THAT(outputOf("kerato compare eye.snell eye.fast -o report"), HasSubstr("mean distance"));
    EXPECT_THAT(readFile("report/difference.csv"), HasSubstr("eye.fast,distance (mm),,x,"));
    EXPECT_THAT(readFile("report/error-by-input.csv"), HasSubstr("mean distance (mm),eye.snell,theta,"));
    EXPECT_THAT(readFile("report/diagram.svg"), AllOf(HasSubstr("cornea"), HasSubstr("rays")));
}

}  // namespace
}  // namespace kerato::test

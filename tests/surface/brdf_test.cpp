#include "files/json.h"
#include "fitting/laws.h"
#include "optics/beta.h"
#include "tests/support/shell.h"

namespace kerato::test {
namespace {

using Surface = DeviceTest;
KERATO_ON_EVERY_DEVICE(Surface);

/// ∫ value(θ, φ) weight(θ, φ) dω by the midpoint rule, in degrees, for θ from 0 to `end`.
double overSphere(
    const std::string& model, const std::string& inputs, const std::string& polar, double end,
    const std::string& output, const std::function<double(double, double)>& weight = [](double, double) { return 1; }) {
    constexpr int rings = 1200, spokes = 360;
    const double step = end / rings;
    const std::vector<double> values = eval(
        model, fmt::format("{} {}:{}:{} phi 0.5:359.5:{} {}", polar, step / 2, end - step / 2, rings, spokes, inputs),
        output);
    double sum = 0;
    auto value = values.begin();
    for (int spoke = 0; spoke < spokes; ++spoke)
        for (int ring = 0; ring < rings; ++ring)
            sum += *value++ * weight((ring + 0.5) * step, spoke + 0.5) * sinDegrees((ring + 0.5) * step);
    return sum * toRadians(step) * toRadians(1);
}

Laws lawsOf(Device& device, const std::string& name, const std::string& inputs) {
    const Model& model = findModel(name);
    return measureLaws(device, model, resolveDomain({&model}, {settings(inputs)})).value();
}

TEST(Ggx, ItsFacetsProjectToUnitAreaAndKeepTheWeakWhiteFurnace) {
    for (const std::string roughness : {"roughness 0.3", "roughness 1", "roughness 0.4 roughness_y 0.8"}) {
        for (const double view : {0.0, 45.0, 80.0}) {
            const auto facing = [&](double theta, double phi) {
                return std::max(
                    cosDegrees(theta) * cosDegrees(view) + sinDegrees(theta) * sinDegrees(view) * cosDegrees(phi - 30),
                    0.0);
            };
            const double masking =
                one("surface.ggx-terms", fmt::format("theta {} phi 30 {}", view, roughness), "masking");
            EXPECT_NEAR(masking * overSphere("surface.ggx-terms", roughness, "theta", 90, "distribution", facing) /
                            cosDegrees(view),
                        1, 1e-4)
                << roughness << " at " << view;
        }
    }
}

TEST_P(Surface, PhysicalModelsKeepBothLaws) {
    for (const auto& [model, inputs] :
         {std::pair{"surface.ggx", "roughness 0.1:1 roughness_y 0.2:1 phi_o 25 eta 0.2 k 3"},
          {"surface.ggx-compensated", "roughness 0.1:1 eta 0.02 k 50"},
          {"surface.ggx-fast", "f0 1"},
          {"surface.lambert", "kd 1"},
          {"surface.phong", "form normalized kd 0.4 ks 0.6 exponent 1:500"},
          {"surface.blinn-phong", "form normalized kd 0.4 ks 0.6 exponent 1:500"}}) {
        const Laws laws = lawsOf(device(), model, inputs);
        EXPECT_TRUE(laws.isReciprocal()) << model << ' ' << laws.asymmetry;
        EXPECT_TRUE(laws.conservesEnergy()) << model << ' ' << laws.greatestAlbedo;
    }
}

TEST(Ggx, TheLawsResolveAThinStreak) {
    const std::string brushed = "roughness 0.05 roughness_y 0.5 phi_o 20 f0 1 ";
    const std::vector<double> albedo = eval("surface.albedo", brushed + "theta_o 0:89:90", "reflected");
    EXPECT_NEAR(lawsOf(cpu(), "surface.ggx", brushed).greatestAlbedo, *std::max_element(albedo.begin(), albedo.end()),
                5e-3);
}

TEST(Classic, BreakTheLawsThatTheyAreKnownTo) {
    const ScratchFolder scratch;
    // Above the surface, half-Lambert has 7/6 of Lambert's light.
    EXPECT_NEAR(lawsOf(cpu(), "surface.half-lambert", "kd 1").greatestAlbedo, 7.0 / 6, 1e-4);
    EXPECT_FALSE(lawsOf(cpu(), "surface.phong", "form classic").isReciprocal());
    EXPECT_THAT(outputOf("kerato compare surface.half-lambert"), ::testing::ContainsRegex("half-lambert +no +gains"));
    EXPECT_THAT(outputOf("kerato compare surface.ggx"), ::testing::ContainsRegex("ggx +yes +conserves"));
}

TEST(Classic, NormalizedFormsReflectTheirCoefficient) {
    for (const char* model : {"phong", "blinn-phong"})
        for (const double exponent : {1.0, 32.0, 2000.0})
            EXPECT_NEAR(one("surface.albedo",
                            fmt::format("of {} form normalized kd 0 ks 0.7 exponent {}", model, exponent), "total"),
                        0.7, 1e-5);
    EXPECT_NEAR(one("surface.albedo", "of lambert kd 0.6 theta_o 70", "total"), 0.6, 1e-5);
    EXPECT_NEAR(one("surface.albedo", "of half-lambert kd 1 theta_o 50", "total"), 4.0 / 3, 1e-5);
    EXPECT_NEAR(one("surface.albedo", "of half-lambert kd 1 form normalized", "total"), 1, 1e-5);
}

TEST(Ggx, ItsAlbedoIsTheIntegralOverLights) {
    for (const std::string inputs : {"theta_o 40 roughness 0.6", "theta_o 75 roughness 0.5 roughness_y 0.9 phi_o 30"}) {
        EXPECT_NEAR(one("surface.albedo", inputs, "reflected"),
                    overSphere("surface.ggx", inputs, "theta_i", 180, "specular"), 1e-4);
        // Radiance that leaves a medium is thinned by η².
        EXPECT_NEAR(one("surface.albedo", inputs, "transmitted"),
                    sqr(1.5) * overSphere("surface.ggx", inputs, "theta_i", 180, "transmitted"), 1e-3);
    }
    EXPECT_NEAR(one("surface.albedo", "theta_o 50 roughness 0.02", "total"), 1, 1e-4);
}

TEST(Ggx, TransmissionIsReciprocalButForTheSquaredIndex) {
    EXPECT_NEAR(1.5 * 1.5 * one("surface.ggx", "theta_o 40 theta_i 150 phi 170 eta 1.5", "brdf") /
                    one("surface.ggx", "theta_o 30 theta_i 140 phi 170 eta 1 eta_outside 1.5", "brdf"),
                1, 1e-9);
    EXPECT_NEAR(betaFunction(1.5, 2.5), pi / 16, 1e-8);
}

TEST(Ggx, CompensationPassesTheWhiteFurnace) {
    const std::string mirror = "eta 0.02 k 50 roughness 0.9 theta_o 50";
    EXPECT_LT(overSphere("surface.ggx", mirror, "theta_i", 90, "total"), 0.6);
    EXPECT_NEAR(overSphere("surface.ggx-compensated", mirror, "theta_i", 90, "total"), 1, 1e-3);
    EXPECT_NEAR(one("surface.albedo", "of ggx-compensated " + mirror, "total"), 1, 1e-3);
    EXPECT_NEAR(one("surface.albedo", "of ggx-fast compensation on " + mirror, "total"), 1, 0.04);
}

TEST(Ggx, ASmoothPeakIsRefusedInHalf) {
    EXPECT_NEAR(one("surface.ggx-terms", "roughness 0.04", "distribution"), 124340, 1);
    const ScratchFolder scratch;
    const Result result = shell("kerato bake surface.ggx-terms --theta 0:90:16 --roughness 0.04 -o d.exr");
    EXPECT_NE(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("half"));
    EXPECT_THAT(filesIn(), ::testing::IsEmpty());
}

double fitted(const std::string& command, const std::string& constant) {
    outputOf("kerato fit " + command + " -o fit.json");
    return Json::parse(readFile("fit.json"))["constants"][constant].get<double>();
}

TEST(SurfaceFits, FindAnExponentNearTheRuleOfThumb) {
    const ScratchFolder scratch;
    // Beckmann's is 2/α² − 2 (Walter et al. 2007), and Phong's is a quarter of Blinn's at normal incidence.
    const double blinn = fitted("surface.blinn-phong --roughness 0.4 --kd 0 --theta-o 0", "exponent");
    EXPECT_NEAR(std::log2(blinn / (2 / sqr(0.16) - 2)), 0, 0.6);
    EXPECT_NEAR(4 * fitted("surface.phong --roughness 0.4 --kd 0 --theta-o 0", "exponent") / blinn, 1, 0.15);
    EXPECT_THAT(outputOf("kerato compare fit.json"), AllOf(HasSubstr("roughness 0.4"), HasSubstr("kd 0\n")));
    EXPECT_EQ(outputOf("kerato eval fit.json --outputs diffuse"), "diffuse\n0\n");
}

TEST(SurfaceFits, RecoverGgxFromMeasurements) {
    const ScratchFolder scratch;
    outputOf(
        "kerato eval surface.ggx --theta-i 0:80:9 --theta-o 10:70:4 --phi 0:180:7 --roughness 0.33 --eta 1.8 --outputs "
        "brdf > rows.csv");
    EXPECT_NEAR(fitted("surface.ggx --against rows.csv --free roughness,eta", "roughness"), 0.33, 1e-4);
    EXPECT_NEAR(Json::parse(readFile("fit.json"))["constants"]["eta"].get<double>(), 1.8, 1e-3);
    EXPECT_THAT(outputOf("kerato export surface.ggx-fast --material fit.json -o ggx.glsl"),
                HasSubstr("roughness 0.33"));
}

TEST(SurfaceMaterials, MayHoldWhatHairCannot) {
    const ScratchFolder scratch;
    writeFile("gold.toml", "eta = [0.18, 0.42, 1.37]\nk = [3.42, 2.35, 1.77]\nroughness = 0.3\n");
    EXPECT_THAT(outputOf("kerato eval surface.ggx --material gold.toml"), HasSubstr("total.B"));
    EXPECT_THAT(outputOf("kerato show gold.toml"), Not(HasSubstr("pbrt")));
    EXPECT_EQ(shell("kerato eval hair.chiang --material gold.toml").status, 2);
}

}  // namespace
}  // namespace kerato::test

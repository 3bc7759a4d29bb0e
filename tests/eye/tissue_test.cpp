#include "tests/support/shell.h"

namespace kerato::test {
namespace {

using Tissue = DeviceTest;
KERATO_ON_EVERY_DEVICE(Tissue);

/// Of van de Hulst and of Giovanelli, as the MCML manual quotes them. Each is held to four standard errors.
TEST_P(Tissue, MeetsThePublishedSlabs) {
    const Model& model = findModel("eye.tissue");
    const auto value = [&](const std::string& inputs, const std::string& output) {
        return valuesOf(device(), Precision::single, model, samplesOf(model, inputs + " paths 4000000"), output)
            .front();
    };
    const std::string thin = "albedo 0.9 optical_depth 2 g 0.75 eta 1",
                      halfSpace = "albedo 0.9 optical_depth 1000 g 0 eta 1.5";
    EXPECT_NEAR(value(thin, "reflectance"), 0.09739, 6e-4);
    EXPECT_NEAR(value(thin, "transmittance"), 0.66096, 9.5e-4);
    EXPECT_NEAR(value(halfSpace, "reflectance"), 0.2600, 8.1e-4);
    EXPECT_NEAR(value(thin, "transmittance_error"), std::sqrt(0.66096 * (1 - 0.66096) / 4e6), 1e-6);
}

constexpr const char* layered =
    "albedo 0.8 optical_depth 0.5 g 0.3 thickness 0.1 albedo_2 0.95 optical_depth_2 3 g_2 0.8 thickness_2 0.6 "
    "albedo_3 0.5 optical_depth_3 1 g_3 -0.2 thickness_3 0.05 ";

double scatteredBack(const std::string& inputs) {
    return one("eye.tissue", inputs, "reflectance") - normalReflectance(1.376);
}

TEST_P(Tissue, TheProfileAddsUpToTheReflectance) {
    const Model& model = findModel("eye.tissue");
    const std::vector<double> profile =
        valuesOf(device(), Precision::single, model, samplesOf(model, std::string(layered) + "radius 0.001:9.999:5000"),
                 "profile");
    double sum = 0;
    for (std::size_t i = 0; i < profile.size(); ++i)
        sum += profile[i] * 2 * pi * (0.001 + 0.002 * static_cast<double>(i)) * 0.002;
    EXPECT_NEAR(sum / scatteredBack(layered), 1, 0.01);
}

TEST(TissueLaws, TheBrdfAddsUpToTheReflectanceAndIsReciprocal) {
    double sum = 0;
    forEachNode(90, 90, 90, [&](double theta, double weight) {
        sum += one("eye.tissue", fmt::format("{} view_theta {} paths 200000", layered, theta), "brdf") * 2 * pi *
               sinDegrees(theta) * cosDegrees(theta) * toRadians(weight);
    });
    EXPECT_NEAR(sum / scatteredBack(layered), 1, 0.015);
    const auto brdf = [](int light, int view) {
        return one("eye.tissue", fmt::format("{} theta {} view_theta {} phi 50", layered, light, view), "brdf");
    };
    EXPECT_NEAR(brdf(20, 70) / brdf(70, 20), 1, 0.015);
}

TEST(TissueLaws, LayersAddAndNothingIsLost) {
    const std::string
        whole = "optical_depth 3 thickness 0.6 ",
        cut = "optical_depth 1 thickness 0.2 optical_depth_2 0.5 thickness_2 0.1 optical_depth_3 1.5 thickness_3 0.3 ";
    EXPECT_NEAR(one("eye.tissue", cut, "reflectance"), one("eye.tissue", whole, "reflectance"), 1e-5);
    EXPECT_NEAR(one("eye.tissue", cut, "profile") / one("eye.tissue", whole, "profile"), 1, 1e-3);
    EXPECT_NEAR(
        one("eye.tissue", "optical_depth 3 thickness 1.2 radius 1", "profile") / one("eye.tissue", whole, "profile"),
        0.25, 1e-3);

    const std::string clear = "albedo 1 albedo_2 1 optical_depth_2 4 g_2 0 theta 60";
    EXPECT_NEAR(one("eye.tissue", clear, "reflectance") + one("eye.tissue", clear, "transmittance"), 1, 1e-6);
    EXPECT_NEAR(
        one("eye.tissue", "albedo 0 albedo_2 0 optical_depth 0.4 optical_depth_2 0.3 eta 1 theta 60", "transmittance"),
        std::exp(-1.4), 2e-3);
}

/// Light that a faint scatterer sends back has scattered once, at depth z and angle θ, and so leaves at z tan θ.
TEST(TissueLaws, AFaintScatterersProfileIsThatOfOneEvent) {
    for (const double radius : {0.3, 1.0}) {
        double exact = 0;
        forEachNode(20, 0.1, 2, [&](double z, double weight) {
            const double distance = std::hypot(z, radius);
            exact += weight * 0.02 * std::exp(-z - distance) / (4 * pi) * z / std::pow(distance, 3);
        });
        const std::string inputs =
            fmt::format("albedo 0.02 g 0 eta 1 optical_depth 20 thickness 20 paths 16000000 radius {}", radius);
        EXPECT_NEAR(one("eye.tissue", inputs, "profile") / exact, 1.02, 0.05) << radius;
    }
}

TEST(TissueLaws, AClearLayerReflectsAllGrazingLight) {
    for (const char* depth : {"0", "1e-6"})
        EXPECT_NEAR(one("eye.tissue", fmt::format("theta 90 paths 1000 optical_depth {}", depth), "reflectance"), 1,
                    1e-6);
}

TEST(TissueLaws, AClearLayerKeepsItsThicknessAndAFilmChangesNothing) {
    const auto profile = [](const std::string& inputs) {
        return one("eye.tissue", inputs + " optical_depth_2 2", "profile");
    };
    EXPECT_NEAR(profile("optical_depth 0 thickness 5 radius 1") / profile("optical_depth 1e-4 thickness 5 radius 1"), 1,
                0.1);
    EXPECT_NEAR(profile("optical_depth 1e-6 thickness 0.001 thickness_2 50 radius 40") /
                    one("eye.tissue", "optical_depth 2 thickness 50 radius 40", "profile"),
                1, 0.1);
}

TEST(Subsurface, IsTheLimitOfFaintScattering) {
    const std::string faint =
        "albedo 0.004 optical_depth 0.3 g 0.3 albedo_2 0.002 optical_depth_2 0.6 g_2 -0.4 albedo_3 0.003 "
        "optical_depth_3 20 g_3 0 theta 50 view_theta 30 phi 140";
    EXPECT_NEAR(one("eye.subsurface", faint, "brdf") / one("eye.tissue", faint, "brdf"), 1, 0.01);
}

TEST(Subsurface, ADepthMapScalesEachLayerWhereTheViewMeetsIt) {
    const ScratchFolder scratch;
    // A ramp from 0 to 1 along u, with texel centers at their own u.
    outputOf(
        "printf 'u,v,value\\n' >d.csv; for i in 1 2 3 4 5 6 7 8 9; do echo 0.$i,0.5,0.$i; echo 0.$i,0.2,0.$i; done "
        ">>d.csv");
    outputOf(
        "kerato fit --formula 'a*u + 0*v' --against d.csv -o ramp.json && kerato bake ramp.json --u 0.0625:0.9375:8 "
        "--v "
        "0.25:0.75:2 -o ramp.exr");
    const auto brdf = [](const std::string& words) {
        return std::stod(outputOf("kerato eval " + words + " --outputs brdf").substr(5));
    };
    EXPECT_NEAR(brdf("eye.tissue --depth-map ramp.exr --u 0.25"), brdf("eye.tissue --optical-depth 0.5"), 1e-7);

    // At 45°, the view crosses the top layer's 0.5 × 2 mm and so meets the next 1 mm away, where the ramp is 0.1 less.
    const std::string slanted = "eye.subsurface --eta 1 --view-theta 45 --albedo 0.5 ";
    EXPECT_NEAR(
        brdf(slanted + "--depth-map ramp.exr --map-size 10 --thickness 2 --optical-depth 0.4 --optical-depth-2 1"),
        brdf(slanted + "--optical-depth 0.2 --optical-depth-2 0.4"), 1e-9);
}

TEST(Iris, GoesFromBlueToBrownWithMelanin) {
    const std::vector<double> blue = eval("eye.iris", "iris_melanin 0", "reflectance"),
                              brown = eval("eye.iris", "iris_melanin 1", "reflectance");
    EXPECT_TRUE(blue[0] < blue[1] && blue[1] < blue[2]);
    EXPECT_TRUE(brown[0] > brown[1] && brown[1] > brown[2]);
    EXPECT_LT(brown[1], blue[1] / 2);
}

}  // namespace
}  // namespace kerato::test

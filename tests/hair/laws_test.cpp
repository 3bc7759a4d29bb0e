// Physical laws, and cases that have gone wrong in other renderers.
#include <algorithm>
#include <numeric>

#include "hair/path.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

double albedoOf(Device& device, Precision precision, const std::string& name, const std::string& inputs,
                const std::string& output = "total") {
    return integralOverLights(device, precision, name, inputs, output, [](double, double) { return 1; });
}

/// The position on an axis from `first` in steps of `step` where the values peak.
double peakAt(const std::vector<double>& values, double first, double step) {
    return first + step * static_cast<double>(std::max_element(values.begin(), values.end()) - values.begin());
}

using Hair = DeviceTest;
KERATO_ON_EVERY_DEVICE(Hair);

TEST_P(Hair, ChiangPassesTheWhiteFurnace) {
    for (const char* roughness :
         {"beta_m 0.1 beta_n 0.1", "beta_m 0.3 beta_n 0.3", "beta_m 0.7 beta_n 0.9", "beta_m 1 beta_n 1"}) {
        for (const char* view : {"theta_o 0", "theta_o -55 tilt -15", "theta_o 88 eta 2.5", "theta_o 90",
                                 "theta_o 30 h 0.8", "theta_o 20 eta 1"}) {
            const std::string inputs = fmt::format("sigma_a 0 {} {}", roughness, view);
            EXPECT_NEAR(albedoOf(device(), Precision::single, "hair.chiang", inputs), 1, 1e-4) << inputs;
            EXPECT_NEAR(albedoOf(device(), Precision::reference, "hair.chiang", inputs), 1, 1e-4) << inputs;
        }
    }
}

TEST_P(Hair, SmoothHairDoesNotOverflow) {
    const Model& model = findModel("hair.longitudinal");
    for (const Precision precision : {Precision::single, Precision::reference})
        EXPECT_NEAR(valuesOf(device(), precision, model, samplesOf(model, "tilt 0 beta_m 0.05"), "r").front(), 10.41001,
                    1e-5);
}

TEST_P(Hair, DegenerateDirectionsAreFiniteAndContinuous) {
    for (const char* name : {"hair.chiang", "hair.deon", "hair.karis"}) {
        const Model& model = findModel(name);
        for (const Precision precision : {Precision::single, Precision::reference}) {
            const auto total = [&](const char* inputs) {
                return valuesOf(device(), precision, model, samplesOf(model, inputs), "total");
            };
            const std::vector<double> at = total("theta_i -90:90:7 theta_o -90:90:7 phi -540:540:13");
            const std::vector<double> near =
                total("theta_i -89.9999:89.9999:7 theta_o -89.9999:89.9999:7 phi -539.9999:539.9999:13");
            const double peak = *std::max_element(at.begin(), at.end());
            ASSERT_TRUE(std::isfinite(peak));
            for (std::size_t i = 0; i < at.size(); ++i) ASSERT_NEAR(at[i], near[i], 1e-3 * peak) << name << " " << i;
        }
    }
}

TEST(HairLaws, DeonsFurnaceIsOnlyNearOne) {
    for (const char* view : {"theta_o 0", "theta_o 60", "theta_o 80"}) {
        const double albedo = albedoOf(cpu(), Precision::single, "hair.deon", std::string("sigma_a 0 ") + view);
        EXPECT_GT(albedo, 0.8);
        EXPECT_LT(albedo, 1.02);
    }
}

TEST(HairLaws, AlbedoOfClearHairSumsToOne) {
    const std::array lobes{"r", "tt", "trt", "residual", "total"};
    const std::array expected{0.074955, 0.861791, 0.055672, 0.007582, 1.0};
    for (std::size_t p = 0; p < lobes.size(); ++p)
        EXPECT_NEAR(one("hair.albedo", "sigma_a 0 theta 0", lobes[p]), expected[p], 1e-6);
}

TEST(HairLaws, AlbedoIsTheIntegralOfChiang) {
    for (const std::string material : {"sigma_a 0.7 eta 1.4", "sigma_a 0.2 h -0.6"})
        for (const char* lobe : {"r", "tt", "trt", "residual"})
            EXPECT_NEAR(albedoOf(cpu(), Precision::reference, "hair.chiang", material + " theta_o 35", lobe) /
                            one("hair.albedo", material + " theta 35", lobe),
                        1, 1e-6);
}

TEST_P(Hair, ALobeWithItsOwnRoughnessAndTintIsThatLobeOfSuchAFiber) {
    const std::string grid = "phi 0:180:24 theta_i -50:10:7 theta_o 25 ";
    for (const char* name : {"hair.chiang", "hair.deon"}) {
        const Model& model = findModel(name);
        const Samples mixed =
            samplesOf(model, grid + "beta_m_r 0.1 beta_n_r 0.15 beta_n_trt 0.6 beta_m_trt 0.5 tint_trt 0.5");
        std::vector<double> total(mixed.shape().count());
        for (const auto& [lobe, alone, tint] : {std::tuple{"r", "beta_m 0.1 beta_n 0.15", 1.0},
                                                {"tt", "", 1.0},
                                                {"trt", "beta_m 0.5 beta_n 0.6", 0.5},
                                                {"residual", "beta_m 0.5", 0.5}}) {
            const std::vector<double> expected = eval(name, grid + alone, lobe),
                                      values = valuesOf(device(), Precision::single, model, mixed, lobe);
            const double peak = *std::max_element(expected.begin(), expected.end());
            for (std::size_t i = 0; i < total.size(); ++i) {
                ASSERT_NEAR(values[i], tint * expected[i], 1e-4 * peak) << name << " " << lobe;
                total[i] += tint * expected[i];
            }
        }
        EXPECT_THAT(valuesOf(device(), Precision::single, model, mixed, "total"),
                    ::testing::Pointwise(::testing::DoubleNear(1e-4), total));
    }
    const Model& azimuthal = findModel("hair.azimuthal");
    const std::vector<double> tinted =
        valuesOf(device(), Precision::single, azimuthal, samplesOf(azimuthal, "phi 180:0:24 tint_tt 1,0.5,0"), "tt");
    EXPECT_NEAR(tinted[24], 0.5 * one("hair.azimuthal", "phi 180", "tt"), 1e-4);
}

TEST(HairLaws, TiltMovesRTowardTheRootAndTrtTowardTheTip) {
    const std::string inputs = "theta_i -20:20:4001 beta_m 0.02 tilt 2";
    EXPECT_NEAR(peakAt(eval("hair.longitudinal", inputs, "r"), -20, 0.01), -4, 0.011);
    EXPECT_NEAR(peakAt(eval("hair.longitudinal", inputs, "tt"), -20, 0.01), 2, 0.011);
    EXPECT_NEAR(peakAt(eval("hair.longitudinal", inputs, "trt"), -20, 0.01), 8, 0.011);
    EXPECT_NEAR(peakAt(eval("hair.karis", inputs, "r"), -20, 0.01), -4, 0.03);
}

TEST(HairLaws, ReversingTheTangentMirrorsTheLobes) {
    for (const char* model : {"hair.chiang", "hair.deon", "hair.karis"}) {
        const std::vector<double> forward = eval(model, "theta_i -80:80:17 theta_o 25 phi 40 tilt 2", "total");
        const std::vector<double> reversed = eval(model, "theta_i 80:-80:17 theta_o -25 phi -40 tilt -2", "total");
        EXPECT_THAT(forward, ::testing::Pointwise(::testing::DoubleNear(1e-12), reversed)) << model;
    }
}

TEST(HairLaws, TheTrtCausticLiesWhereTheoryPutsIt) {
    double farthest = 0;
    for (int i = 0; i < 15000; ++i) {
        const double gamma = i * 1e-4;
        const auto path =
            hair::trace<double>({1, 1.55 * 1.55 - 1, 0}, {gamma, angleOf(gamma)}, hair::Attenuation::physical);
        farthest = std::max(farthest, path.deflections()[hair::TRT]);
    }
    EXPECT_NEAR(farthest * 180 / pi, 18.616, 5e-4);

    // Roughness pulls a fold caustic's peak inward by 0.765 deviations, which are 0.331° here.
    const double peak =
        peakAt(eval("hair.distribution", "phi 0:30:3001 beta_n 0.02 detector gaussian", "trt"), 0, 0.01);
    EXPECT_NEAR(peak, 18.616 - 0.765 * 0.331, 0.02);
}

TEST(HairLaws, AnIndexOfOneNeitherBendsNorReflects) {
    EXPECT_EQ(one("hair.albedo", "eta 1 theta 90", "r"), 0);
    EXPECT_EQ(one("hair.albedo", "eta 1", "trt"), 0);
    EXPECT_NEAR(one("hair.albedo", "eta 1 h 0 sigma_a 0.5 theta 60", "tt"), std::exp(-2.0), 1e-12);
    EXPECT_EQ(peakAt(eval("hair.azimuthal", "eta 1 h 0.9 phi 0:360:361", "tt"), 0, 1), 180);
    EXPECT_EQ(one("hair.eta-prime", "eta 1 theta 90", "eta_prime"), 1);
}

TEST(HairLaws, TheTtOffsetSendsItsRayToPhi) {
    const double h = one("hair.h-tt", "phi 130 theta 40", "h"),
                 etaPrime = one("hair.eta-prime", "theta 40", "eta_prime");
    EXPECT_NEAR(etaPrime, std::sqrt(1.55 * 1.55 - sqr(sinDegrees(40))) / cosDegrees(40), 1e-14);
    EXPECT_NEAR(2 * std::asin(h / etaPrime) - 2 * std::asin(h) + pi, toRadians(130), 1e-12);
}

/// Two passes through the center leave exp(−2σ) of what clear hair does.
std::vector<double> absorptionOf(const std::string& color) {
    std::vector<double> sigmas = eval("hair.albedo", "h 0 " + color, "tt");
    for (double& sigma : sigmas) sigma = -std::log(sigma / one("hair.albedo", "h 0 sigma_a 0", "tt")) / 2;
    return sigmas;
}

TEST(HairColor, EachInputGivesItsAbsorption) {
    const auto near = [](const std::vector<double>& expected) {
        return ::testing::Pointwise(::testing::DoubleNear(1e-5), expected);
    };
    EXPECT_THAT(absorptionOf("color 0.1 beta_n 0.3"), near({0.15291}));
    EXPECT_THAT(absorptionOf("base_color 0.5,1,0.1"), near({0.173287, 0, 0.575646}));
    EXPECT_THAT(absorptionOf("eumelanin 2 pheomelanin 1"), near({1.025, 1.794, 3.79}));
    EXPECT_THAT(absorptionOf("pheomelanin 1"), near({0.187, 0.4, 1.05}));
    EXPECT_THAT(absorptionOf("melanin 0.6321205588 redness 0.25"), near({0.46525, 0.814, 1.72075}));
}

TEST(HairColor, OneFiberIsFarBrighterThanTheHeadOfHair) {
    EXPECT_NEAR(one("hair.albedo", "color 0.1 beta_n 0.3", "total"), 0.76, 0.01);
}

TEST(HairColor, BlackAndWhiteAreFinite) {
    for (const char* model : {"hair.chiang", "hair.deon", "hair.karis"})
        for (const char* color : {"base_color 0,0,1", "color 0,1,1", "melanin 1", "melanin 0", "sigma_a 1e300"})
            for (const double value : eval(model, std::string("phi 0:180:3 theta_i -90:90:3 ") + color, "total"))
                ASSERT_TRUE(std::isfinite(value) && value >= 0) << model << " " << color;
}

TEST(Karis, MatchesTheFormulaAsPublished) {
    const double thetaI = toRadians(-20), thetaO = toRadians(35), phi = toRadians(140), color = 0.4, r2 = 0.25;
    const double s = std::sin(thetaI) + std::sin(thetaO), cosD = std::cos((thetaO - thetaI) / 2);
    const double vl = std::sin(thetaI) * std::sin(thetaO) + std::cos(thetaI) * std::cos(thetaO) * std::cos(phi);
    const auto g = [](double x, double width) {
        return std::exp(-x * x / (2 * width * width)) / (std::sqrt(2 * pi) * width);
    };
    const auto schlick = [](double c) { return std::lerp(sqr(0.55 / 2.55), 1.0, std::pow(1 - c, 5)); };
    const double a = 1 / (1.19 / cosD + 0.36 * cosD), h = std::cos(phi / 2) * (1 + a * (0.6 - 0.8 * std::cos(phi))),
                 f = schlick(cosD / 2);

    const std::string inputs = "theta_i -20 theta_o 35 phi -140 base_color 0.4 roughness 0.5";
    const double r =
        g(s + 0.07, r2) * std::cos(phi / 2) / 4 * schlick(std::sqrt(0.5 + vl / 2)) * std::lerp(1.0, 0.5, -vl);
    const double tt = g(s - 0.035, r2 / 2) * std::exp(-3.65 * std::cos(phi) - 3.98) *
                      std::pow(color, 0.5 * std::sqrt(1 - h * h * a * a) / cosD) *
                      sqr(1 - schlick(cosD * std::sqrt(1 - h * h)));
    const double trt =
        g(s - 0.12, 2 * r2) * std::exp(17 * std::cos(phi) - 16.78) * std::pow(color, 0.8 / cosD) * sqr(1 - f) * f;
    EXPECT_NEAR(one("hair.karis", inputs, "r") / r, 1, 1e-12);
    EXPECT_NEAR(one("hair.karis", inputs, "tt") / tt, 1, 1e-12);
    EXPECT_NEAR(one("hair.karis", inputs, "trt") / trt, 1, 1e-12);

    // The published shift of 0.07 is 4.011°, twice a tilt of 2.005°.
    const double m =
        one("hair.longitudinal", fmt::format("theta_i -20 theta_o 35 roughness 0.5 tilt {}", 0.035 * 180 / pi), "r");
    EXPECT_NEAR(one("hair.karis", inputs + " highlight exact", "r") / (r * m / g(s + 0.07, r2)), 1, 1e-12);
}

}  // namespace
}  // namespace kerato::test

#include <algorithm>

#include "tests/support/support.h"

namespace kerato::test {
namespace {

/// Where TRT is brightest on the mirror cone, from 0 to 60° in steps of 0.002°.
double causticAt(double theta, const std::string& inputs = "glint_scale 0") {
    const std::vector<double> trt =
        eval("hair.marschner", fmt::format("phi 0:60:30001 theta_o {} theta_i {} {}", theta, -theta, inputs), "trt");
    // The cap leaves a short plateau, whose far end is the caustic.
    const double peak = *std::max_element(trt.begin(), trt.end());
    return 0.002 * static_cast<double>(
                       trt.rend() -
                       std::find_if(trt.rbegin(), trt.rend(), [&](double value) { return value > 0.5 * peak; }) - 1);
}

using Marschner = DeviceTest;
KERATO_ON_EVERY_DEVICE(Marschner);

TEST_P(Marschner, RAndTtAreTheLimitOfDeon) {
    const Model& model = findModel("hair.marschner");
    for (const int theta : {0, 15, 30, 45, 60}) {
        for (const auto& [lobe, phis] : {std::pair{"r", "0:160:33"}, {"tt", "110:180:15"}}) {
            const std::string inputs =
                fmt::format("phi {} theta_o {} theta_i {} beta_m 0.1 beta_n 0.05 tilt 0", phis, theta, -theta);
            const std::vector<double> deon = eval("hair.deon", inputs, lobe);
            for (const Precision precision : {Precision::single, Precision::reference}) {
                const std::vector<double> values = valuesOf(device(), precision, model, samplesOf(model, inputs), lobe);
                for (std::size_t i = 0; i < deon.size(); ++i)
                    ASSERT_NEAR(values[i] / deon[i], 1, 0.01) << lobe << " " << theta << " " << i;
            }
        }
    }
}

TEST_P(Marschner, IsFiniteEverywhereWithGlintsOn) {
    const Model& model = findModel("hair.marschner");
    for (const char* inputs : {"phi -180:180:721 theta_i -90:90:61 theta_o -90:90:13 eccentricity 0.85 twist 20",
                               "phi -1:1:201 eta 1.999:2.001:21", "phi 18.6:18.63:3001", "phi 170:180:11 eta 1"})
        for (const double value : valuesOf(device(), Precision::single, model, samplesOf(model, inputs), "total"))
            ASSERT_TRUE(value >= 0 && value < 2e3) << inputs;

    // The glint does not merely cap the caustic: it leaves no spike there.
    const std::vector<double> trt =
        valuesOf(device(), Precision::single, model, samplesOf(model, "phi 18:19:1001"), "trt");
    EXPECT_LT(*std::max_element(trt.begin(), trt.end()), 1.05 * *std::min_element(trt.begin(), trt.end()));
}

TEST(MarschnerCaustics, LieWhereTheoryPutsThemAndMergeAtTwo) {
    EXPECT_NEAR(causticAt(0), 18.616, 0.003);
    for (const double theta : {20, 35, 45}) {
        const double index = one("hair.eta-prime", fmt::format("theta {}", theta), "eta_prime"),
                     h = std::sqrt((4 - index * index) / 3);
        EXPECT_NEAR(causticAt(theta), (4 * std::asin(h / index) - 2 * std::asin(h)) * 180 / pi, 0.003) << theta;
    }
    // η′ is 2 where cos²θ = (η² − 1)/3. The cusp that is left is capped out to 0.005°.
    EXPECT_LT(causticAt(std::acos(std::sqrt((1.55 * 1.55 - 1) / 3)) * 180 / pi), 0.01);
}

TEST(MarschnerCaustics, BareTrtIsTheLimitOfDeonAwayFromThem) {
    for (const char* phis : {"0:12:5", "5:60:5 theta_i -60 theta_o 60"}) {
        const std::string inputs = std::string("beta_m 0.02 beta_n 0.02 tilt 0 phi ") + phis;
        const std::vector<double> values = eval("hair.marschner", inputs + " glint_scale 0", "trt"),
                                  deon = eval("hair.deon", inputs, "trt");
        for (std::size_t i = 0; i < deon.size(); ++i) EXPECT_NEAR(values[i] / deon[i], 1, 0.01) << phis << " " << i;
    }
}

TEST(MarschnerGlints, FadeOutPastTheMerge) {
    const auto trt = [](const std::string& inputs) { return one("hair.marschner", "phi 5 " + inputs, "trt"); };
    EXPECT_GT(trt("eta 2.1 glint_scale 2"), trt("eta 2.1 glint_scale 1"));
    EXPECT_EQ(trt("eta 2.31 glint_scale 2"), trt("eta 2.31 glint_scale 0"));
}

TEST(MarschnerEllipse, GivesTrtAloneThePapersEffectiveIndex) {
    const double a = 0.9, major = 2 * 0.55 * a * a - 1.55 + 2, minor = 2 * 0.55 / (a * a) - 1.55 + 2;
    for (const auto& [twist, index] : {std::pair{-5, major}, {85, minor}, {40, (major + minor) / 2}})
        EXPECT_NEAR(one("hair.marschner", fmt::format("phi 10 eccentricity 0.9 twist {}", twist), "trt") /
                        one("hair.marschner", fmt::format("phi 10 eta {}", index), "trt"),
                    1, 1e-9);
    EXPECT_EQ(one("hair.marschner", "phi 150 eccentricity 0.9", "tt"), one("hair.marschner", "phi 150", "tt"));
}

TEST(MarschnerLobes, AreShiftedByTheTilt) {
    for (const auto& [lobe, phi, shift] : {std::tuple{"r", 0, -4}, {"tt", 180, 2}, {"trt", 0, 6}}) {
        const std::vector<double> values =
            eval("hair.marschner", fmt::format("theta_i -10:10:201 beta_m 0.02 phi {}", phi), lobe);
        EXPECT_EQ(std::max_element(values.begin(), values.end()) - values.begin(), 100 + 10 * shift) << lobe;
    }
}

}  // namespace
}  // namespace kerato::test

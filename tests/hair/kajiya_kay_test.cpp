#include <Eigen/Core>

#include "fitting/fit.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

TEST(KajiyaKay, MatchesItsDefinitionInVectors) {
    using Eigen::Vector3d;
    const auto direction = [](double theta, double phi) {
        return Vector3d(cosDegrees(theta) * cosDegrees(phi), cosDegrees(theta) * sinDegrees(phi), sinDegrees(theta));
    };
    const Vector3d light = direction(-35, 50), view = direction(20, 0), tangent(0, 0, 1), normal(1, 0, 0),
                   halfway = (light + view).normalized();
    const auto ramp = [](double t) { return t * t * (3 - 2 * t); };
    const double facing = ramp((normal.dot(light) + 1) / 2);
    const Vector3d shifted = (tangent + (0.05 - 0.1) * normal).normalized();
    const auto sine = [&](const Vector3d& d) { return std::sqrt(1 - sqr(shifted.dot(d))); };

    const std::string inputs = "theta_i -35 theta_o 20 phi 50 shift_map -0.1";
    EXPECT_NEAR(one("hair.kajiya-kay", inputs, "diffuse"), 0.002 * facing * cosDegrees(35), 1e-15);
    EXPECT_NEAR(one("hair.kajiya-kay", inputs, "primary"),
                0.02 * facing * ramp(shifted.dot(halfway) + 1) * std::pow(sine(halfway), 50), 1e-15);
    EXPECT_NEAR(one("hair.kajiya-kay", inputs + " form cone", "primary"),
                0.02 * facing * std::pow(sine(light) * sine(view) - shifted.dot(light) * shifted.dot(view), 50), 1e-15);
}

using KajiyaKayFit = DeviceTest;
KERATO_ON_EVERY_DEVICE(KajiyaKayFit);

TEST_P(KajiyaKayFit, FindsTheColorAndShiftOfAMaterial) {
    const Fit result =
        fit(device(),
            Comparison::of({findModel("hair.kajiya-kay")}, std::nullopt, {settings("eumelanin 0.3 beta_m 0.15")}), {});
    const auto constant = [&](const char* name) { return findNamed(result.model.constants, name)->value; };
    EXPECT_TRUE(result.converged);
    EXPECT_LT(result.after.overall.misplacedLight, 0.7 * result.before.overall.misplacedLight);
    EXPECT_GT(constant("secondary_red"), constant("secondary_green"));
    EXPECT_GT(constant("secondary_green"), constant("secondary_blue"));
    // R lies toward the root and TRT toward the tip.
    EXPECT_GT(constant("primary_shift"), 0);
    EXPECT_LT(constant("secondary_shift"), 0);
}

}  // namespace
}  // namespace kerato::test

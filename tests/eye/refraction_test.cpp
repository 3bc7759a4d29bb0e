#include "tests/support/support.h"

namespace kerato::test {
namespace {

double landing(double x, double y, double theta, const std::string& more = "", const char* output = "iris_x") {
    return one("eye.refraction", fmt::format("x {} y {} theta {} {}", x, y, theta, more), output);
}

constexpr double tiny = 1e-4;

/// In diopters, from how fast a ray beside the axis nears it.
double powerOf(const std::string& eye, double etaAqueous) {
    return 1000 * etaAqueous *
           (landing(tiny, 0, 0, eye + " iris_depth 3.6") - landing(tiny, 0, 0, eye + " iris_depth 4.6")) / tiny;
}

TEST(EyeRefraction, HasTheKnownPowerAndEntrancePupil) {
    EXPECT_NEAR(powerOf("", 1.3374), 42.88, 0.005);
    EXPECT_NEAR(powerOf("cornea_radius 7.8 cornea_conic 0 eta_cornea 1.3771", 1.3374), 42.36, 0.005);  // Le Grand's
    const double perOffset = landing(tiny, 0, 0) / tiny, perRadian = landing(0, 0, tiny) / toRadians(tiny);
    EXPECT_NEAR(1 / perOffset, 1.1328, 5e-5);
    EXPECT_NEAR(-perRadian / perOffset, 3.042, 5e-4);
}

/// Mathur, Gehrmann and Atchison 2013 measured 0.99 cos((θ + 5.3°) / 1.121), where 5.3° is the eye's own asymmetry.
TEST(EyeRefraction, ThePupilNarrowsAsMeasuredOnesDo) {
    for (const double theta : {10, 20, 30, 40, 50, 60}) {
        double x = 0;
        for (int step = 0; step < 60; ++step) x -= landing(x, 0, theta);
        const double slope = x / std::sqrt(sqr(7.72) - 0.74 * sqr(x));
        const double width = (cosDegrees(theta) + slope * sinDegrees(theta)) * tiny / landing(x + tiny, 0, theta);
        const double height = tiny / landing(x, tiny, theta, "", "iris_y");
        EXPECT_NEAR(width / height, cosDegrees(theta / 1.121), 0.02) << theta;
    }
}

TEST(EyeRefraction, IsTheSameAtAnyScale) {
    const std::vector<double> usual =
        eval("eye.refraction", "x -5:5:7 y 1 theta 0:100:6 phi 20 iris_slope 4", "iris_x");
    for (const double k : {0.01, 100.0}) {
        const std::string inputs = fmt::format(
            "x {}:{}:7 y {} theta 0:100:6 phi 20 iris_slope 4 cornea_radius {} limbus_radius {} cornea_thickness {} "
            "back_radius {} iris_depth {} iris_radius {}",
            -5 * k, 5 * k, k, 7.72 * k, 5.8 * k, 0.55 * k, 6.5 * k, 3.6 * k, 5.5 * k);
        const Model& model = findModel("eye.refraction");
        const std::vector<double> scaled =
            valuesOf(cpu(), Precision::single, model, samplesOf(model, inputs), "iris_x");
        for (std::size_t i = 0; i < usual.size(); ++i) EXPECT_NEAR(scaled[i] / k, usual[i], 1e-4) << k << ' ' << i;
    }
}

TEST(EyeRefraction, AnIndexOfOneBendsAndReflectsNothing) {
    const std::string air = "eta_cornea 1 eta_aqueous 1";
    EXPECT_NEAR(landing(0, 0, 30, air), -3.6 * std::tan(toRadians(30)), 1e-12);
    EXPECT_NEAR(landing(3, 1, 50, air, "transmittance"), 1, 1e-12);
    EXPECT_NEAR(one("eye.caustic", air + " x 1 y 2 theta 40", "irradiance"), cosDegrees(40), 2e-3);
}

TEST(EyeRefraction, ASlopedIrisIsACone) {
    for (const double slope : {-10, 15}) {
        for (const double theta : {0, 30, 55}) {
            // With no bend, the ray from the apex is at depth r / tan θ, and the cone at 3.6 + r tan slope.
            const double tangent = std::tan(toRadians(theta)),
                         radius = 3.6 * tangent / (1 - tangent * std::tan(toRadians(slope)));
            EXPECT_NEAR(landing(0, 0, theta, fmt::format("eta_cornea 1 eta_aqueous 1 iris_slope {}", slope)), -radius,
                        1e-9);
        }
    }
}

TEST(EyeRefraction, DispersesAsItsSourceHasIt) {
    EXPECT_THAT(eval("eye.refraction", "x 2 theta 40 wavelength 633,543,458", "iris_x"),
                ::testing::Pointwise(::testing::DoubleNear(1e-12),
                                     {landing(2, 0, 40, "eta_cornea 1.3747 eta_aqueous 1.336"),
                                      landing(2, 0, 40, "eta_cornea 1.3777 eta_aqueous 1.3391"),
                                      landing(2, 0, 40, "eta_cornea 1.3828 eta_aqueous 1.3445")}));
}

TEST(EyeRefraction, AnImpossibleEyeIsRefusedByItsDimensions) {
    for (const char* model :
         {"eye.refraction", "eye.caustic", "eye.snell", "eye.caustic-fast", "eye.material", "eye.iris-mask"}) {
        const auto refusal = [&](const char* inputs) {
            return refusalOf([&] { eval(model, inputs, findModel(model).outputs[0].name); });
        };
        EXPECT_THAT(refusal("iris_depth 0.3"),
                    AllOf(HasSubstr("iris_depth is 0.3"), HasSubstr("cornea_thickness 0.55")));
        EXPECT_THAT(refusal("iris_depth 2"),
                    AllOf(HasSubstr("in front of the cornea"), HasSubstr("limbus_radius of 5.8")));
        EXPECT_THAT(refusal("limbus_radius 9.5"),
                    AllOf(HasSubstr("limbus_radius is 9.5"), HasSubstr("cornea_radius 7.72")));
        EXPECT_THAT(refusal("back_radius 12"), AllOf(HasSubstr("back_radius 12"), HasSubstr("cornea_thickness 0.55")));
    }
    EXPECT_THAT(refusalOf([] { eval("eye.material", "eyeball_radius 5", "direct"); }),
                HasSubstr("eyeball_radius is 5"));
}

TEST(EyeRefraction, TheDefaultDomainFollowsTheLimbus) {
    const Model& model = findModel("eye.refraction");
    EXPECT_EQ(*findNamed(resolveDomain({&model}, {settings("limbus_radius 6")}).settings(), "x")->as<Range>(),
              (Range{-6, 6}));
    EXPECT_EQ(findNamed(resolveTable(model, {settings("limbus_radius 6")}).settings(), "y")->as<Axis>()->last, 6);
}

}  // namespace
}  // namespace kerato::test

#include <complex>

#include "files/json.h"
#include "tests/support/shell.h"

namespace kerato::test {
namespace {

double fresnelAt(double theta, const std::string& inputs, const std::string& output) {
    return one("surface.fresnel", fmt::format("theta {} {}", theta, inputs), output);
}

TEST(SurfaceFresnel, HasBrewstersAngle) {
    const double brewster = std::atan(1.5) * 180 / pi;
    EXPECT_NEAR(fresnelAt(brewster, "eta glass", "p"), 0, 1e-15);
    EXPECT_NEAR(fresnelAt(brewster, "eta glass", "s"), sqr(1.25 / 3.25), 1e-12);
    EXPECT_NEAR(fresnelAt(0, "eta glass", "reflectance"), 0.04, 1e-15);
}

TEST(SurfaceFresnel, ReflectsEverythingPastTheCriticalAngle) {
    const double critical = std::asin(1 / 1.3333) * 180 / pi;
    const std::string underWater = "eta vacuum eta_outside water";
    EXPECT_LT(fresnelAt(critical - 0.01, underWater, "reflectance"), 0.95);
    EXPECT_NEAR(fresnelAt(critical + 0.01, underWater, "reflectance"), 1, 1e-12);
    for (const char* output : {"x", "z", "transmittance"})
        EXPECT_EQ(one("surface.snell", fmt::format("theta {} {}", critical + 0.01, underWater), output), 0);
}

TEST(SurfaceFresnel, AConductorMeetsTheComplexAmplitudes) {
    const std::complex<double> n(0.18, 3.42);
    for (const double theta : {0.0, 35.0, 70.0, 89.0}) {
        const double c = cosDegrees(theta);
        const std::complex<double> g = std::sqrt(n * n - sqr(sinDegrees(theta)));
        EXPECT_NEAR(fresnelAt(theta, "eta 0.18 k 3.42", "s"), std::norm((c - g) / (c + g)), 1e-12);
        EXPECT_NEAR(fresnelAt(theta, "eta 0.18 k 3.42", "p"), std::norm((n * n * c - g) / (n * n * c + g)), 1e-12);
    }
}

TEST(SurfaceRays, CarryAllTheLightAndKeepSnellsLaw) {
    for (const double eta : {0.9, 1.0, 1.309, 2.417}) {
        const std::string at = fmt::format("theta 50 phi 0 eta {}", eta);
        EXPECT_NEAR(one("surface.mirror", at, "reflectance") + one("surface.snell", at, "transmittance"), 1, 1e-12);
        EXPECT_NEAR(-eta * one("surface.snell", at, "x"), sinDegrees(50), 1e-12);
        EXPECT_NEAR(std::hypot(one("surface.snell", at, "x"), one("surface.snell", at, "z")), 1, 1e-12);
        EXPECT_NEAR(one("surface.mirror", at, "x"), -sinDegrees(50), 1e-15);
    }
}

TEST(SurfaceFresnel, AnIndexOfOneReflectsNothing) {
    EXPECT_THAT(eval("surface.fresnel", "eta 1 theta 0:90:7", "reflectance"),
                ::testing::Each(::testing::DoubleNear(0, 1e-12)));
    EXPECT_NEAR(one("surface.albedo", "eta 1 theta_o 40", "reflected"), 0, 1e-12);
}

TEST(SurfaceFresnel, AnUnknownMediumIsRefusedWithTheKnownOnes) {
    EXPECT_EQ(one("hair.chiang", "eta Hair", "total"), one("hair.chiang", "eta 1.55", "total"));
    EXPECT_THAT(refusalOf([] { fresnelAt(0, "eta jelly", "s"); }), AllOf(HasSubstr("jelly"), HasSubstr("diamond")));
}

TEST(Schlick, IsExactAtBothEndsAndItsPowerCanBeFitted) {
    EXPECT_NEAR(one("surface.schlick", "theta 0 f0 0.3", "reflectance"), 0.3, 1e-12);
    EXPECT_NEAR(one("surface.schlick", "theta 60 f0 0.04", "reflectance"), 0.04 + 0.96 / 32, 1e-12);
    EXPECT_NEAR(one("surface.schlick", "theta 90", "reflectance"), 1, 1e-12);
    const ScratchFolder scratch;
    outputOf("kerato fit surface.schlick --eta diamond -o fit.json");
    double best = 0, least = 1;
    const std::string angles = "theta 0.25:89.75:180 eta diamond";
    const std::vector<double> exact = eval("surface.fresnel", angles, "reflectance");
    for (int step = 0; step < 800; ++step) {
        const double power = 2 + 0.01 * step, f0 = normalReflectance(2.417);
        double squares = 0;
        for (int i = 0; i < 180; ++i)
            squares += sqr(f0 + (1 - f0) * std::pow(1 - cosDegrees(0.25 + 0.5 * i), power) - exact[i]);
        if (squares < least) std::tie(best, least) = std::pair(power, squares);
    }
    EXPECT_NEAR(Json::parse(readFile("fit.json"))["constants"]["power"].get<double>(), best, 0.02);
}

}  // namespace
}  // namespace kerato::test

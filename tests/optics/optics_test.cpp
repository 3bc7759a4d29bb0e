#include "optics/bessel.h"
#include "optics/distributions.h"
#include "optics/fresnel.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

template <class Function>
double integrate(double low, double high, Function function) {
    double sum = 0;
    forEachNode(high - low, 0.005, 0.005, [&](double x, double weight) { sum += weight * function(low + x); });
    return sum;
}

TEST(Bessel, HasTheTabulatedValueAtTwelve) {
    EXPECT_NEAR(scaledBesselI0(12.0) * std::exp(12.0), 18948.92535, 1e-5);
}

TEST(Bessel, MatchesTheStandardLibraryOnBothSidesOfTheCrossover) {
    for (int i = 0; i <= 6400; ++i) {
        const double x = i / 64.0, exact = std::cyl_bessel_i(0.0, x) * std::exp(-x);
        ASSERT_NEAR(scaledBesselI0(x) / exact, 1, 1e-13) << x;
        ASSERT_NEAR(scaledBesselI0(static_cast<float>(x)) / exact, 1, 1e-6) << x;
    }
}

TEST(Fresnel, MatchesTheSineAndTangentLaws) {
    for (const double eta : {1.01, 1.33, 1.55, 3.0}) {
        for (int degrees = 1; degrees < 90; ++degrees) {
            const double i = toRadians(degrees), t = std::asin(std::sin(i) / eta);
            const auto fresnel = fresnelEntering(std::cos(i), eta * eta - 1);
            ASSERT_NEAR(fresnel.reflected,
                        (sqr(std::sin(i - t) / std::sin(i + t)) + sqr(std::tan(i - t) / std::tan(i + t))) / 2, 1e-13);
            ASSERT_NEAR(fresnel.reflected + fresnel.transmitted, 1, 1e-14);
        }
    }
}

TEST(Fresnel, AnIndexOfOneReflectsNothingEvenAtGrazing) {
    for (const float cosine : {0.0f, 1e-20f, 0.5f, 1.0f}) {
        EXPECT_EQ(fresnelEntering(cosine, 0.0f).reflected, 0);
        EXPECT_FLOAT_EQ(fresnelEntering(cosine, 0.0f).transmitted, 1);
    }
}

TEST(Quadrature, OnePanelIsExactThroughDegree31) {
    double sum = 0;
    forEachNode(1.0, 1.0, 1.0, [&](double x, double weight) { sum += weight * std::pow(x, 31); });
    EXPECT_NEAR(sum, 1.0 / 32, 1e-15);
}

TEST(Quadrature, GradedPanelsResolveABoundaryLayer) {
    double sum = 0;
    forEachNode(1.0, 1e-4, 1.0, [&](double x, double weight) { sum += weight * 1e-4 / (1e-8 + x * x); });
    EXPECT_NEAR(sum, std::atan(1e4), 1e-10);
}

template <class Distribution>
void expectItsCosineTransform(const Distribution& density) {
    for (const double k : {0, 1, 2, 7, 40})
        EXPECT_NEAR(integrate(-pi, pi, [&](double x) { return density(x) * std::cos(k * x); }),
                    density.cosineCoefficient(k), 1e-8)
            << k;
    EXPECT_NEAR(density.cosineCoefficient(0), 1, 1e-8);
    EXPECT_NEAR(density(1 + 4 * pi), density(1), 1e-12);
}

TEST(Distributions, CoefficientsAreTheCosineTransform) {
    for (const double width : {0.02, 0.3, 0.79, 0.81, 1.5, 6.8}) {
        SCOPED_TRACE(width);
        expectItsCosineTransform(TrimmedLogistic(width));
        expectItsCosineTransform(WrappedGaussian(width));
    }
}

TEST(Angles, RightAnglesAreExact) {
    EXPECT_EQ(cosDegrees(90), 0);
    EXPECT_EQ(cosDegrees(-270), 0);
    EXPECT_EQ(cosDegrees(540), -1);
    EXPECT_EQ(sinDegrees(-90), -1);
}

}  // namespace
}  // namespace kerato::test

#include <ceres/jet.h>
#include <gtest/gtest.h>

#include "model/formula_call.h"
#include "model/formulas.h"

namespace kerato {
namespace {

TEST(Dual, AgreesWithCeresJets) {
    using Jet = ceres::Jet<double, 3>;
    using Number = Dual<double, 3>;
    const auto function = [](const auto& x, const auto& y, const auto& z) {
        return exp(x * y) / (log(y) + sqrt(z)) - abs(-x) * expm1(y - z);
    };
    for (const double x : {-1.3, 0.4}) {
        const Jet jet = function(Jet(x, 0), Jet(0.7, 1), Jet(2.1, 2)) + sin(Jet(x, 0)) * cos(Jet(x, 0));
        const Angle<Number> angle = angleOf(Number::variable(x, 0));
        const Number dual = function(Number::variable(x, 0), Number::variable(0.7, 1), Number::variable(2.1, 2)) +
                            angle.sin * angle.cos;
        EXPECT_NEAR(dual.value(), jet.a, 1e-14);
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(dual.derivative(i), jet.v[i], 1e-14);
    }
}

TEST(Dual, GuardedFunctionsAreFlatWhereTheyClamp) {
    using Number = Dual<float, 1>;
    EXPECT_EQ(safeSqrt(Number::variable(-0.5f, 0)).derivative(0), 0);
    EXPECT_EQ(safeSqrt(Number::variable(0.0f, 0)).derivative(0), 0);
    EXPECT_EQ(safeSqrt(Number::variable(4.0f, 0)).derivative(0), 0.25f);
    EXPECT_EQ(saturate(Number::variable(1.5f, 0)).derivative(0), 0);
    EXPECT_EQ(saturate(Number::variable(0.5f, 0)).derivative(0), 1);
}

TEST(Dual, DifferentiatesKarisAsFiniteDifferencesDo) {
    constexpr int n = constantCount<hair::Karis>;
    using Number = Dual<double, n>;
    const std::array<double, n> constants{0.05, -0.07, 0.035, 0.12, 1, 0.5, 2,   0.25, 0.5,  -3.6,
                                          -4,   0.5,   0.6,   0.8,  3, -3,  0.8, 0.5,  1.19, 0.36};
    const std::array arguments{0.3,           0.3,           1.0,           std::sin(-0.4), std::cos(-0.4),
                               std::sin(0.5), std::cos(0.5), std::cos(2.2), std::cos(1.1)};
    for (const auto highlight : {hair::Karis::Highlight::gaussian, hair::Karis::Highlight::exact}) {
        const hair::Karis karis{highlight};
        const Number total = callFormula<Number>(
                                 karis, [&](int i) { return Number(arguments[i]); },
                                 [&](int i) { return Number::variable(constants[i], i); })
                                 .back();
        for (int c = 0; c < n; ++c) {
            const auto moved = [&](double step) {
                return callFormula<double>(
                           karis, [&](int i) { return arguments[i]; },
                           [&](int i) { return constants[i] + (i == c ? step : 0); })
                    .back();
            };
            EXPECT_NE(total.derivative(c), 0) << c;
            EXPECT_NEAR(total.derivative(c), (moved(1e-6) - moved(-1e-6)) / 2e-6, 1e-9) << c;
        }
    }
}

}  // namespace
}  // namespace kerato

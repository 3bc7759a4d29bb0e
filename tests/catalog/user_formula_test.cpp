#include "catalog/user_formula.h"

#include "fitting/fit.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

Model formula(const std::string& text, const std::string& against, const std::string& output,
              const std::vector<std::string>& declared = {}) {
    return formulaModel(text, &findModel(against), output, declared);
}

using UserFormula = DeviceTest;
KERATO_ON_EVERY_DEVICE(UserFormula);

/// The expected constants are from least squares outside the project.
TEST_P(UserFormula, FindsWhatKarissFormDoes) {
    const Model model = formula("exp(a*cos(phi)+b)", "hair.distribution", "tt");
    const Fit result = fit(device(), Comparison::of({model}, {}, {}), {});
    ASSERT_TRUE(result.converged);
    EXPECT_NEAR(result.model.constants[0].value, -1.858, 0.005);
    EXPECT_NEAR(result.model.constants[1].value, -2.545, 0.005);
    EXPECT_NEAR(result.after.overall.rms, 0.0475, 0.0002);
}

/// η′ is √(η² − sin²θ) / cos θ, and η is 1.55.
TEST_P(UserFormula, RecoversTheConstantsOfAnExactForm) {
    const Model model =
        formula("sqrt(index^2 - k*sin(theta)^2) / cos(theta)^p", "hair.eta-prime", "eta_prime", {"index"});
    const Fit result = fit(device(), Comparison::of({model}, {}, {}), {.start = {{"index", 2.0}, {"p", 0.5}}});
    EXPECT_THAT(result.model.constantValues(), ::testing::Pointwise(::testing::DoubleNear(1e-4), {1.55, 1.0, 1.0}));
}

TEST_P(UserFormula, TakesRadiansAndColors) {
    const Model model = formula("x = exp(-sigma_a); a*x*theta", "hair.albedo", "tt");
    for (const Precision precision : {Precision::single, Precision::reference})
        EXPECT_THAT(valuesOf(device(), precision, model, samplesOf(model, "theta 0:90:2 base_color 1,0.0625,1"), "tt"),
                    ::testing::Pointwise(::testing::DoubleNear(1e-6), {0.0, pi / 2, 0.0, pi / 4, 0.0, pi / 2}));
}

TEST(UserFormulas, AreRefusedWithTheCause) {
    const auto refusal = [](const std::string& text) {
        return refusalOf([&] { fit(cpu(), Comparison::of({formula(text, "hair.distribution", "tt")}, {}, {}), {}); });
    };
    EXPECT_THAT(refusal("gain*cos(phi)"), AllOf(HasSubstr("unknown name 'gain'"), HasSubstr("--start")));
    EXPECT_THAT(refusal("a*x + b"), HasSubstr("uses no input"));
    EXPECT_THAT(refusal("a*e^phi"), HasSubstr("write exp(...)"));
    EXPECT_THAT(refusal("a*h"), HasSubstr("give --h"));
    EXPECT_THAT(refusal("cos(phi)"), HasSubstr("no constants"));
    EXPECT_THAT(refusal("log(a*cos(phi))"), HasSubstr("not finite"));
    std::string many = "phi";
    for (int i = 0; i <= maxConstants; ++i) many += fmt::format("+c{}", i);
    EXPECT_THAT(refusal(many), HasSubstr("65 constants"));
}

}  // namespace
}  // namespace kerato::test

#include "model/parser.h"

#include "tests/support/support.h"

namespace kerato::test {
namespace {

Traced parsed(const std::string& text) {
    const auto find = [](const std::string& name) { return name == "phi" ? std::optional<Traced>(2) : std::nullopt; };
    return parseFormula(text, {find, {"phi"}});
}

TEST(Parser, FollowsTheRulesOfArithmetic) {
    const std::vector<std::pair<std::string, double>> cases{{"1 + 2*3 - 4/8", 6.5},
                                                            {"10 - 3 - 2", 5},
                                                            {"24 / 4 / 3", 2},
                                                            {"-phi^2", -4},
                                                            {"2^3^2", 512},
                                                            {"2**-2", 0.25},
                                                            {"(-3)^3", -27},
                                                            {"pow(9, .5)", 3},
                                                            {"(-4)^0.5", 0},
                                                            {"1.5e1 * +2", 30},
                                                            {"COS(Pi)", -1},
                                                            {"- -phi", 2},
                                                            {"x = phi + 1;\n y = x*x; y - x;", 6},
                                                            {"clamp(7, 1, 3) + saturate(-2) + abs(-1)", 4},
                                                            {"mix(10, 20, 0.25)", 12.5},
                                                            {"lerp(min(1, 2), max(1, 3), 0.5)", 2},
                                                            {"smoothstep(0, 4, 1)", 5.0 / 32},
                                                            {"exp2(3) + log2(32)", 13},
                                                            {"log(exp(3)) * rsqrt(4) * sqrt(9)", 4.5},
                                                            {"tan(atan(3))", 3},
                                                            {"tanh(0.5)", std::tanh(0.5)},
                                                            {"tanh(1000) - tanh(-1000)", 2},
                                                            {"asin(1) + acos(-1) + sin(0)", 1.5 * pi}};
    for (const auto& [text, value] : cases) EXPECT_NEAR(parsed(text).term().number[0], value, 1e-12) << text;
}

TEST(Parser, PointsAtEachKindOfMistake) {
    struct Mistake {
        std::string text, marks, words;
    };
    // clang-format off
    const std::vector<Mistake> mistakes{
        {"cos(phy) + 1",
         "    ^^^", "unknown name 'phy'; did you mean phi?"},
        {"2 * exq(phi)",
         "    ^^^", "unknown function 'exq'; did you mean exp?"},
        {"exp(2*cos(phi) + 1",
         "   ^", "never closed"},
        {"cos(phi)) + 1",
         "        ^", "closes nothing"},
        {"2phi",
         " ^", "expected an operator"},
        {"phi(1 + 2)",
         "^^^", "to multiply, write phi*(...)"},
        {"1 + * 2",
         "    ^", "expected a number, a name or ("},
        {"1 +",
         "   ^", "ends too soon"},
        {"",
         "^", "ends too soon"},
        {"max(1) + 2",
         "^^^", "max takes 2 arguments, but has 1"},
        {"1 + cos * 2",
         "    ^^^", "cos is a function"},
        {"(0,5)*phi",
         "^", "a decimal point is a dot"},
        {"phi = 1; phi",
         "^^^", "already has a meaning"},
        {"y = 2*phi",
         "^", "leave out 'y ='"},
        {"x = 1; X + x",
         "       ^", "differ only in case"},
        {"phi/(1 - 1)",
         "   ^^^^^^^^", "divides by zero"},
        {"1 + log(-1)",
         "    ^^^^^^^", "not a number"},
        {"1e39",
         "^^^^", "not a number"}};
    // clang-format on
    for (const auto& [text, marks, words] : mistakes) {
        try {
            parsed(text);
            ADD_FAILURE() << text;
        } catch (const FormulaError& error) {
            EXPECT_THAT(error.what(),
                        AllOf(HasSubstr(words), HasSubstr(fmt::format("column {}:", marks.find('^') + 1))));
            EXPECT_EQ(error.pointer(), fmt::format("  {}\n  {}\n", text, marks));
        }
    }
}

TEST(Parser, RefusesWhatIsPastItsLimits) {
    EXPECT_THAT(refusalOf([] { parsed("cos(φ)"); }), HasSubstr("spell names out"));
    EXPECT_NO_THROW(parsed(std::string(100, '(') + "1" + std::string(100, ')')));
    EXPECT_THAT(refusalOf([] { parsed(std::string(3000, '(')); }), HasSubstr("more than 100 deep"));
    EXPECT_THAT(refusalOf([] { parsed(std::string(3000, '-')); }), HasSubstr("more than 100 deep"));
    EXPECT_THAT(refusalOf([] { parsed(std::string(4001, '1')); }), HasSubstr("the limit is 4000"));
}

}  // namespace
}  // namespace kerato::test

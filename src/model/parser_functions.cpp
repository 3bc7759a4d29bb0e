#include "model/parser_functions.h"

namespace kerato {
namespace {

using Arguments = std::span<const Traced>;

template <Operation Kind>
Traced primitive(Arguments x) {
    return Traced::apply(Kind, {x.begin(), x.end()});
}

/// Rounding can take a sine or a cosine past 1, as it can take what is under a root below 0.
template <Operation Kind>
Traced inverse(Arguments x) {
    return Traced::apply(Kind, {min(max(x[0], -1), 1)});
}

Traced blend(Arguments x) {
    return x[0] + x[2] * (x[1] - x[0]);
}

Traced wholePower(const Traced& base, int exponent) {
    if (exponent < 0) return 1 / wholePower(base, -exponent);
    if (exponent == 0) return 1;
    return exponent % 2 == 1 ? wholePower(base, exponent - 1) * base : sqr(wholePower(base, exponent / 2));
}

}  // namespace

const std::vector<FormulaFunction>& formulaFunctions() {
    constexpr double ln2 = std::numbers::ln2;
    static const std::vector<FormulaFunction> functions{
        {"abs", 1, primitive<Operation::abs>},
        {"acos", 1, inverse<Operation::acos>},
        {"asin", 1, inverse<Operation::asin>},
        {"atan", 1, primitive<Operation::atan>},
        {"clamp", 3, [](Arguments x) { return min(max(x[0], x[1]), x[2]); }},
        {"cos", 1, primitive<Operation::cos>},
        {"exp", 1, primitive<Operation::exp>},
        {"exp2", 1, [](Arguments x) { return exp(ln2 * x[0]); }},
        {"lerp", 3, blend},
        {"log", 1, primitive<Operation::log>},
        {"log2", 1, [](Arguments x) { return log(x[0]) / ln2; }},
        {"max", 2, primitive<Operation::max>},
        {"min", 2, primitive<Operation::min>},
        {"mix", 3, blend},
        {"pow", 2, [](Arguments x) { return raised(x[0], x[1]); }},
        {"rsqrt", 1, primitive<Operation::rsqrt>},
        {"saturate", 1, primitive<Operation::saturate>},
        {"sin", 1, primitive<Operation::sin>},
        {"smoothstep", 3, [](Arguments x) { return smoothstep(x[0], x[1], x[2]); }},
        {"sqrt", 1, [](Arguments x) { return sqrt(max(x[0], 0)); }},
        {"tan", 1, [](Arguments x) { return sin(x[0]) / cos(x[0]); }},
        {"tanh", 1, [](Arguments x) { return 1 - 2 / (1 + exp(2 * min(x[0], 20))); }}};
    return functions;
}

Traced raised(const Traced& base, const Traced& exponent) {
    const double number = exponent.term().number[0];
    if (exponent.is(number) && number == std::round(number) && std::abs(number) <= 64)
        return wholePower(base, static_cast<int>(number));
    return safePow(base, exponent);
}

}  // namespace kerato

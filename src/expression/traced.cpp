#include "expression/traced.h"

#include <algorithm>

namespace kerato {
namespace {

using enum Operation;
using Simpler = std::optional<Traced>;

bool isNumber(const Traced& x) {
    return x.is(number);
}

bool isNegativeNumber(const Traced& x) {
    return isNumber(x) && x.term().width == 1 && x.term().number[0] < 0;
}

/// A rule takes apart only what has no name, so that a shader keeps the terms that its formula named.
bool isPlain(const Traced& x, Operation operation) {
    return x.is(operation) && x.term().name.empty();
}

bool isSame(const Traced& a, const Traced& b) {
    return &a.term() == &b.term();
}

bool hasFactor(const Traced& x) {
    return isPlain(x, multiply) && isNumber(x[0]);
}

Traced folded(Operation operation, const std::vector<Traced>& operands) {
    const auto at = [&](std::size_t i, int c) { return i < operands.size() ? operands[i].term().number[c] : 0.0; };
    if (operation == dot) return at(0, 0) * at(1, 0) + at(0, 1) * at(1, 1) + at(0, 2) * at(1, 2);
    std::array<double, 3> color{};
    for (int c = 0; c < 3; ++c)
        withFunctionOf<double>(operation, [&](auto f) { color[c] = f(at(0, c), at(1, c), at(2, c)); });
    return Traced(color);
}

Simpler simplerSum(const Traced& a, const Traced& b) {
    if (a.is(0)) return b;
    if (b.is(0)) return a;
    if (isNumber(b) && isPlain(a, subtract) && isNumber(a[1])) return a[0] + (b - a[1]);
    if (isNegativeNumber(b) || isPlain(b, negate) || (hasFactor(b) && isNegativeNumber(b[0]))) return a - -b;
    if (isPlain(a, negate)) return b - a[0];
    if (isNumber(b) && isPlain(a, add) && isNumber(a[1])) return a[0] + (a[1] + b);
    return {};
}

Simpler simplerDifference(const Traced& a, const Traced& b) {
    if (b.is(0)) return a;
    if (isNumber(b) && isPlain(a, subtract) && isNumber(a[1])) return a[0] - (a[1] + b);
    if (isNumber(b) && isPlain(a, add) && isNumber(a[1])) return a[0] + (a[1] - b);
    if (a.is(0) || isNegativeNumber(b) || isPlain(b, negate) || (hasFactor(b) && isNegativeNumber(b[0]))) return a + -b;
    return {};
}

/// A number comes first in a product, where it joins any other.
Simpler simplerProduct(const Traced& a, const Traced& b) {
    if (isNumber(b)) return b * a;
    if (a.is(0)) return a;
    if (a.is(1)) return b;
    if (a.is(-1)) return -b;
    if (a.is(sqrt) && isSame(a, b)) return a[0];
    if (isNumber(a) && hasFactor(b)) return (a * b[0]) * b[1];
    if (isNumber(a) && isPlain(b, divide) && isNumber(b[0])) return (a * b[0]) / b[1];
    if (isNumber(a) && isPlain(b, negate)) return -a * b[0];
    if (isPlain(a, negate)) return -(a[0] * b);
    if (isPlain(b, negate)) return -(a * b[0]);
    return {};
}

Simpler simplerQuotient(const Traced& a, const Traced& b) {
    if (a.is(0)) return a;
    if (isNumber(b)) return (1 / b) * a;
    if (isPlain(b, sqrt)) return a * Traced::apply(rsqrt, {b[0]});
    if (b.is(multiply) && b[1].is(rsqrt) && isSame(b[0], b[1][0])) return a * b[1];  // b is the root of b[0]
    return {};
}

Simpler simplerNegation(const Traced& a) {
    if (isPlain(a, negate)) return a[0];
    if (isPlain(a, subtract)) return a[1] - a[0];
    if (hasFactor(a)) return -a[0] * a[1];
    return {};
}

/// A shader has a direction's sines and cosines, and needs an inverse only for a formula that takes the bare angle.
Simpler simplerTrigonometry(Operation operation, const Traced& angle) {
    const auto root = [](const Traced& x) { return Traced::apply(sqrt, {Traced::apply(saturate, {x})}); };
    const bool isSine = operation == sin;
    if (angle.is(isSine ? asin : acos)) return angle[0];
    if (angle.is(asin) || angle.is(acos)) return root(1 - sqr(angle[0]));
    if (hasFactor(angle) && angle[0].is(0.5) && angle[1].is(acos))
        return root(0.5 + (isSine ? -0.5 : 0.5) * angle[1][0]);
    return {};
}

Simpler simpler(Operation operation, const std::vector<Traced>& x) {
    if (std::all_of(x.begin(), x.end(), isNumber)) return folded(operation, x);
    if (operation == add) return simplerSum(x[0], x[1]);
    if (operation == subtract) return simplerDifference(x[0], x[1]);
    if (operation == multiply) return simplerProduct(x[0], x[1]);
    if (operation == divide) return simplerQuotient(x[0], x[1]);
    if (operation == negate) return simplerNegation(x[0]);
    if (operation == sin || operation == cos) return simplerTrigonometry(operation, x[0]);
    if (operation == select && (x[0].is(0) || x[0].is(1))) return x[0].is(1) ? x[1] : x[2];
    if (operation == dot && x[0].term().width == 1 && isNumber(x[1])) return Traced::apply(dot, {1, x[1]}) * x[0];
    return {};
}

}  // namespace

Traced::Traced(const Step& step, std::vector<Traced> operands) : term_(std::make_shared<Term>()) {
    static_cast<Step&>(*term_) = step;
    term_->operands = std::move(operands);
}

Traced::Traced(const std::array<double, 3>& color)
    : Traced(Step{number, color[0] != color[1] || color[1] != color[2] ? 3 : 1, 0, color}) {}

Traced Traced::variable(int index, std::string name, int width) {
    return Traced(Step{Operation::variable, width, index, {}, std::move(name)});
}

Traced Traced::sample(int texture, std::vector<Traced> coordinates) {
    return Traced(Step{Operation::sample, 4, texture}, std::move(coordinates));
}

Traced Traced::channel(const Traced& texel, int index, int width) {
    return Traced(Step{Operation::channel, width, index}, {texel});
}

Traced Traced::apply(Operation operation, std::vector<Traced> operands) {
    if (const Simpler result = simpler(operation, operands)) return *result;
    int width = 1;
    for (const Traced& operand : operands) width = std::max(width, operand.term().width);
    return Traced(Step{operation, operation == Operation::dot ? 1 : width}, std::move(operands));
}

Traced dot(const Vector<Traced>& a, const Vector<Traced>& b) {
    const auto isWhole = [](const Vector<Traced>& v) {
        const auto isPart = [&](const Traced& x, int index) {
            return x.is(Operation::channel) && x.term().index == index && isSame(x[0], v.x[0]);
        };
        return isPart(v.x, 0) && isPart(v.y, 1) && isPart(v.z, 2) && v.x[0].term().width == 3;
    };
    return isWhole(a) && isWhole(b) ? Traced::apply(Operation::dot, {a.x[0], b.x[0]})
                                    : a.x * b.x + a.y * b.y + a.z * b.z;
}

}  // namespace kerato

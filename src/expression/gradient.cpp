#include "expression/gradient.h"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace kerato {
namespace {

/// The chain rule: g times the derivative of the term f by each of its operands.
std::vector<Traced> passedDown(const Traced& f, const Traced& g) {
    const Traced &a = f[0], &b = f.term().operands.back();
    const auto toOneOfTwo = [&](const Traced& isFirst) {
        return std::vector{select(isFirst, g, 0), select(isFirst, 0, g)};
    };
    // clang-format off
    switch (f.term().operation) {
        case Operation::negate:   return {-g};
        case Operation::abs:      return {select(a < 0, -g, g)};
        case Operation::saturate: return {select(0 < f * (1 - f), g, 0)};
        case Operation::floor:    return {0};
        case Operation::exp:      return {g * f};
        case Operation::log:      return {g / a};
        case Operation::sqrt:     return {0.5 * Traced::apply(Operation::rsqrt, {a}) * g};
        case Operation::rsqrt:    return {-0.5 * g * f * f * f};
        case Operation::sin:      return {g * cos(a)};
        case Operation::cos:      return {-g * sin(a)};
        case Operation::asin:     return {g / sqrt(1 - sqr(a))};
        case Operation::acos:     return {-g / sqrt(1 - sqr(a))};
        case Operation::atan:     return {g / (1 + sqr(a))};
        case Operation::divide:   return {g / b, -(g / b * f)};
        case Operation::add:      return {g, g};
        case Operation::subtract: return {g, -g};
        case Operation::multiply: return {g * b, g * a};
        case Operation::min:      return toOneOfTwo(a < b);
        case Operation::max:      return toOneOfTwo(b < a);
        case Operation::less:     return {0, 0};
        case Operation::select:   return {0, select(a, g, 0), select(a, 0, g)};
        default:                  throw std::logic_error("a shader's vectors have no derivative");
    }
    // clang-format on
}

/// The terms that depend on the variables, each after its operands.
class Dependents {
  public:
    Dependents(const Traced& value, std::span<const Traced> variables) {
        for (const Traced& variable : variables) depends_[&variable.term()] = true;
        visit(value);
    }

    const std::vector<Traced>& inOrder() const { return order_; }

  private:
    bool visit(const Traced& value) {
        if (const auto seen = depends_.find(&value.term()); seen != depends_.end()) return seen->second;
        bool depends = false;
        for (const Traced& operand : value.term().operands) depends |= visit(operand);
        if (depends) order_.push_back(value);
        return depends_[&value.term()] = depends;
    }

    std::map<const Traced::Term*, bool> depends_;
    std::vector<Traced> order_;
};

}  // namespace

std::vector<Traced> gradient(const Traced& value, std::span<const Traced> variables, const Traced& factor) {
    const Dependents dependents(value, variables);
    std::map<const Traced::Term*, Traced> slopes{{&value.term(), factor}};
    std::for_each(dependents.inOrder().rbegin(), dependents.inOrder().rend(), [&](const Traced& f) {
        const std::vector<Traced> shares = passedDown(f, slopes[&f.term()]);
        for (int i = 0; i < std::ssize(shares); ++i) slopes[&f[i].term()] += shares[i];
    });

    std::vector<Traced> derivatives;
    for (const Traced& variable : variables) derivatives.push_back(slopes[&variable.term()]);
    return derivatives;
}

}  // namespace kerato

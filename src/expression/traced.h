// A scalar that records what is done to it. A formula that runs on it leaves an expression, which can be
// differentiated (gradient.h), run (program.h), counted (cost.h) and printed as a shader.
//
//     const Traced phi = Traced::variable(0, "phi");
//     const Traced lobe = named("lobe", exp(-3.65f * cos(phi) - 3.98f));
//
// Arithmetic on numbers alone is done at once, so a fixed input folds into the constants around it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "expression/operation.h"
#include "optics/vector.h"

namespace kerato {

/// What a term is, apart from its operands.
struct Step {
    Operation operation;
    int width = 1;                   ///< 3 for a color or a vector, and 4 for a texel
    int index = 0;                   ///< of a variable, a texture or a channel
    std::array<double, 3> number{};  ///< the same three times, unless it is a color
    std::string name{};
};

class Traced {
  public:
    using value_type = float;

    struct Term : Step {
        std::vector<Traced> operands{};
    };

    Traced(double number = 0) : Traced(std::array{number, number, number}) {}
    explicit Traced(const std::array<double, 3>& color);

    static Traced variable(int index, std::string name = {}, int width = 1);
    static Traced sample(int texture, std::vector<Traced> coordinates);
    /// With `width` 3, the texel's color.
    static Traced channel(const Traced& texel, int index, int width = 1);

    /// The simplest expression that has the operation's value.
    static Traced apply(Operation operation, std::vector<Traced> operands);

    const Term& term() const { return *term_; }
    bool is(Operation operation) const { return term_->operation == operation; }
    bool is(double number) const { return is(Operation::number) && term_->width == 1 && term_->number[0] == number; }
    const Traced& operator[](int operand) const { return term_->operands[operand]; }

    /// A term keeps the first name that it is given.
    friend Traced named(const char* name, const Traced& value) {
        if (value.term_->name.empty()) value.term_->name = name;
        return value;
    }

    friend Traced operator-(const Traced& a) { return apply(Operation::negate, {a}); }
    friend Traced operator+(const Traced& a, const Traced& b) { return apply(Operation::add, {a, b}); }
    friend Traced operator-(const Traced& a, const Traced& b) { return apply(Operation::subtract, {a, b}); }
    friend Traced operator*(const Traced& a, const Traced& b) { return apply(Operation::multiply, {a, b}); }
    friend Traced operator/(const Traced& a, const Traced& b) { return apply(Operation::divide, {a, b}); }
    friend Traced operator<(const Traced& a, const Traced& b) { return apply(Operation::less, {a, b}); }
    Traced& operator+=(const Traced& b) { return *this = *this + b; }

    friend Traced abs(const Traced& a) { return apply(Operation::abs, {a}); }
    friend Traced saturate(const Traced& a) { return apply(Operation::saturate, {a}); }
    friend Traced floor(const Traced& a) { return apply(Operation::floor, {a}); }
    friend Traced exp(const Traced& a) { return apply(Operation::exp, {a}); }
    friend Traced expm1(const Traced& a) { return exp(a) - 1; }
    friend Traced log(const Traced& a) { return apply(Operation::log, {a}); }
    friend Traced sqrt(const Traced& a) { return apply(Operation::sqrt, {a}); }
    friend Traced sin(const Traced& a) { return apply(Operation::sin, {a}); }
    friend Traced cos(const Traced& a) { return apply(Operation::cos, {a}); }
    friend Angle<Traced> sincos(const Traced& a) { return {sin(a), cos(a)}; }
    friend Traced min(const Traced& a, const Traced& b) { return apply(Operation::min, {a, b}); }
    friend Traced max(const Traced& a, const Traced& b) { return apply(Operation::max, {a, b}); }
    friend Traced dot(const Traced& a, const Traced& b) { return apply(Operation::dot, {a, b}); }
    friend Traced select(const Traced& condition, const Traced& a, const Traced& b) {
        return apply(Operation::select, {condition, a, b});
    }

  private:
    explicit Traced(const Step& step, std::vector<Traced> operands = {});

    std::shared_ptr<Term> term_;
};

/// Of two whole vectors of a shader, it is the shader's own dot().
Traced dot(const Vector<Traced>& a, const Vector<Traced>& b);

inline Vector<Traced> named(const char* name, const Vector<Traced>& vector) {
    const auto part = [&](const char* axis, const Traced& value) {
        return named((name + std::string(axis)).c_str(), value);
    };
    return {part("_x", vector.x), part("_y", vector.y), part("_z", vector.z)};
}

/// As map() does for columns, so that one text can make a formula's arguments for a device and for a shader.
template <class Function, std::same_as<Traced>... More>
Traced map(Function function, const Traced& first, const More&... more) {
    return function(first, more...);
}

}  // namespace kerato

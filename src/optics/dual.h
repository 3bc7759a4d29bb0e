// Forward-mode automatic derivatives that run in a kernel, where ceres::Jet cannot.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "optics/angle.h"

namespace kerato {

/// A value and its derivatives by up to N variables.
///
/// Most terms of a shading formula depend on two or three of its constants, so a Dual carries the set of variables that
/// it depends on and touches no other derivative. In a kernel the sets fold away when it is compiled.
template <class T, int N>
class Dual {
    static_assert(N <= 64, "the set of variables is one 64-bit word");
    using Set = std::uint64_t;
    using Mask = decltype(std::declval<T>() < std::declval<T>());

  public:
    using value_type = T;

    KERATO_HD Dual() : value_(0.0f) {}
    KERATO_HD Dual(const T& constant) : value_(constant) {}
    template <class Literal>
        requires std::is_arithmetic_v<Literal>
    KERATO_HD Dual(Literal constant) : value_(T(constant)) {}
    KERATO_HD Dual(const Dual& other) { *this = other; }
    ~Dual() = default;

    KERATO_HD Dual& operator=(const Dual& other) {
        if (this == &other) return *this;
        value_ = other.value_;
        variables_ = other.variables_;
        forEach(variables_, [&](int i) { slopes_[i] = other.slopes_[i]; });
        return *this;
    }

    KERATO_HD static Dual variable(const T& value, int index) {
        Dual x(value);
        x.variables_ = Set(1) << index;
        x.slopes_[index] = T(1.0f);
        return x;
    }

    KERATO_HD const T& value() const { return value_; }
    KERATO_HD T derivative(int index) const { return ((variables_ >> index) & 1) != 0 ? slopes_[index] : T(0.0f); }

    KERATO_HD friend Dual operator-(const Dual& a) { return chain(-a.value_, T(-1.0f), a); }
    KERATO_HD friend Dual operator+(const Dual& a, const Dual& b) {
        return chain(a.value_ + b.value_, T(1.0f), a, T(1.0f), b);
    }
    KERATO_HD friend Dual operator-(const Dual& a, const Dual& b) {
        return chain(a.value_ - b.value_, T(1.0f), a, T(-1.0f), b);
    }
    KERATO_HD friend Dual operator*(const Dual& a, const Dual& b) {
        return chain(a.value_ * b.value_, b.value_, a, a.value_, b);
    }
    KERATO_HD friend Dual operator/(const Dual& a, const Dual& b) {
        const T inverse = 1.0f / b.value_;
        const T quotient = a.value_ * inverse;
        return chain(quotient, inverse, a, -quotient * inverse, b);
    }
    KERATO_HD friend Mask operator<(const Dual& a, const Dual& b) { return a.value_ < b.value_; }

    KERATO_HD friend Dual exp(const Dual& a) {
        const T value = exp(a.value_);
        return chain(value, value, a);
    }
    KERATO_HD friend Dual expm1(const Dual& a) { return chain(expm1(a.value_), exp(a.value_), a); }
    KERATO_HD friend Dual log(const Dual& a) { return chain(log(a.value_), 1.0f / a.value_, a); }
    KERATO_HD friend Dual sqrt(const Dual& a) {
        const T value = sqrt(a.value_);
        return chain(value, 0.5f / value, a);
    }
    KERATO_HD friend Angle<Dual> sincos(const Dual& a) {
        const auto [sine, cosine] = angleOf(a.value_);
        return {chain(sine, cosine, a), chain(cosine, -sine, a)};
    }
    KERATO_HD friend Dual select(const Mask& condition, const Dual& a, const Dual& b) {
        Dual result(select(condition, a.value_, b.value_));
        result.variables_ = a.variables_ | b.variables_;
        forEach(result.variables_,
                [&](int i) { result.slopes_[i] = select(condition, a.derivative(i), b.derivative(i)); });
        return result;
    }
    KERATO_HD friend Dual min(const Dual& a, const Dual& b) { return select(b < a, b, a); }
    KERATO_HD friend Dual max(const Dual& a, const Dual& b) { return select(a < b, b, a); }
    KERATO_HD friend Dual abs(const Dual& a) { return max(a, -a); }

  private:
    template <class Visit>
    KERATO_HD static void forEach(Set set, Visit visit) {
#if defined(__CUDA_ARCH__)
        KERATO_UNROLL
        for (int i = 0; i < N; ++i)
            if (((set >> i) & 1) != 0) visit(i);
#else
        for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
#endif
    }

    /// The chain rule for f(a), given f and df/da.
    KERATO_HD static Dual chain(const T& f, const T& dfda, const Dual& a) {
        Dual result(f);
        result.variables_ = a.variables_;
        forEach(a.variables_, [&](int i) { result.slopes_[i] = dfda * a.slopes_[i]; });
        return result;
    }

    /// The chain rule for f(a, b).
    KERATO_HD static Dual chain(const T& f, const T& dfda, const Dual& a, const T& dfdb, const Dual& b) {
        Dual result(f);
        result.variables_ = a.variables_ | b.variables_;
        forEach(a.variables_ & ~b.variables_, [&](int i) { result.slopes_[i] = dfda * a.slopes_[i]; });
        forEach(b.variables_ & ~a.variables_, [&](int i) { result.slopes_[i] = dfdb * b.slopes_[i]; });
        forEach(a.variables_ & b.variables_,
                [&](int i) { result.slopes_[i] = dfda * a.slopes_[i] + dfdb * b.slopes_[i]; });
        return result;
    }

    T value_;
    Set variables_ = 0;
    std::array<T, N> slopes_;  // Only those in variables_ are ever written or read.
};

}  // namespace kerato

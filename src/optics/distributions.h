// Densities on the line and on the circle. Each integrates to one.
#pragma once

#include "optics/angle.h"

namespace kerato {

template <class T>
KERATO_HD T gaussian(const T& x, const T& inverseDeviation) {
    return exp(-0.5f * sqr(x * inverseDeviation)) *
           (inverseDeviation * T(std::numbers::inv_sqrtpi / std::numbers::sqrt2));
}

template <class T>
KERATO_HD T logistic(const T& x, const T& inverseScale) {
    const T e = exp(-abs(x) * inverseScale);
    return e * inverseScale / sqr(1.0f + e);
}

/// The logistic density, trimmed to ±π and renormalized.
template <class T>
class TrimmedLogistic {
  public:
    KERATO_HD explicit TrimmedLogistic(const T& scale)
        : scale_(scale),
          inverseScale_(1.0f / scale),
          tail_(exp(T(-pi) * inverseScale_)),
          inverseMass_((1.0f + tail_) / (1.0f - tail_)) {}

    KERATO_HD T operator()(const T& angle) const { return logistic(wrapAngle(angle), inverseScale_) * inverseMass_; }

    /// The angle below which this share of the density lies.
    KERATO_HD T quantile(const T& share) const {
        const T y = (2.0f * share - 1.0f) / inverseMass_;
        return scale_ * log((1.0f + y) / (1.0f - y));
    }

    /// The even, periodic function whose second derivative is D − 1/2π, but for a constant. x is from 0 to π.
    KERATO_HD T secondIntegral(const T& x) const {
        return (0.5f * x + scale_ * log(1.0f + exp(-x * inverseScale_))) * inverseMass_ - sqr(x) * T(0.25 / pi);
    }

    /// ∫ D(x) cos kx dx: the Fourier transform of the whole density, less that of the two tails that were cut off.
    /// A tail is a series in exp(−x/s), and each of its terms integrates in closed form.
    KERATO_HD T cosineCoefficient(const T& k) const {
        const T x = max(T(pi) * k * scale_, T(1e-12));  // x / sinh x is 0/0 at k = 0.
        const T whole = -2.0f * x * exp(-x) / expm1(-2.0f * x);
        T tails(0.0f);
        T power = 2.0f * tail_;
        for (float n = 1; any(T(1e-10) < abs(power)); ++n) {
            tails += power * (n * n) / (n * n + sqr(k * scale_));
            power *= -tail_;
        }
        const T alternation = 1.0f - 2.0f * abs(k - 2.0f * nearbyint(0.5f * k));  // (−1)^k
        return (whole - alternation * tails) * inverseMass_;
    }

  private:
    T scale_, inverseScale_, tail_, inverseMass_;
};

/// The normal density, wrapped around the circle.
template <class T>
class WrappedGaussian {
  public:
    KERATO_HD explicit WrappedGaussian(const T& deviation)
        : deviation_(deviation), inverseDeviation_(1.0f / deviation) {}

    /// A narrow one is the sum of its two nearest images, and a wide one the start of its cosine series. What either
    /// leaves out is below 1e-12 of the peak.
    KERATO_HD T operator()(const T& angle) const {
        const T x = abs(wrapAngle(angle));
        const T images = gaussian(x, inverseDeviation_) + gaussian(T(2 * pi) - x, inverseDeviation_);
        const auto wide = T(0.8) < deviation_;
        if (!any(wide)) return images;

        const T cosX = cos(x), ratio = cosineCoefficient(T(1.0f));
        T series(0.5f), coefficient(1.0f), step = ratio, previous = cosX, cosKx(1.0f);
        for (int k = 1; k <= 9; ++k) {
            const T next = 2.0f * cosX * cosKx - previous;
            previous = cosKx;
            cosKx = next;
            coefficient *= step;  // ratio^(k²)
            step *= sqr(ratio);
            series += coefficient * cosKx;
        }
        return select(wide, series * T(1 / pi), images);
    }

    /// ∫ D(x) cos kx dx.
    KERATO_HD T cosineCoefficient(const T& k) const { return exp(-0.5f * sqr(k * deviation_)); }

  private:
    T deviation_, inverseDeviation_;
};

}  // namespace kerato

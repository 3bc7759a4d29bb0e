// Random numbers as a pure function of a counter, so that a path is the same on any thread, lane or device.
#pragma once

#include <cstdint>

#include "optics/scalar.h"

namespace kerato {

// These two are named as xsimd names them for its batches.
KERATO_HD std::uint32_t to_int(float wholeNumber) {  // NOLINT(readability-identifier-naming)
    return static_cast<std::uint32_t>(wholeNumber);
}

KERATO_HD float to_float(std::uint32_t bits) {  // NOLINT(readability-identifier-naming)
    return static_cast<float>(bits);
}

/// Uniform numbers for one step of one path. T holds floats, and both indices are whole numbers below 2²⁴.
template <class T>
class Random {
    using Bits = decltype(to_int(std::declval<T>()));

  public:
    KERATO_HD Random(const T& path, const T& step)
        : key_(mix(to_int(path) + Bits(0x3C6EF372))), counter_(to_int(step) << 3) {}

    /// Strictly between 0 and 1. A step may draw eight.
    KERATO_HD T operator()() {
        counter_ += Bits(1);
        return (to_float(mix(key_ ^ mix(counter_)) & Bits(0x7FFFFF)) + 0.5f) * 0x1p-23f;
    }

  private:
    /// A 32-bit mixer from Chris Wellons's hash prospector. The masks make a batch's signed shifts unsigned.
    KERATO_HD static Bits mix(Bits x) {
        x = (x ^ ((x >> 16) & Bits(0xFFFF))) * Bits(0x21F0AAAD);
        x = (x ^ ((x >> 15) & Bits(0x1FFFF))) * Bits(0x735A2D97);
        return x ^ ((x >> 15) & Bits(0x1FFFF));
    }

    Bits key_, counter_;
};

}  // namespace kerato

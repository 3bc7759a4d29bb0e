// Random numbers as a pure function of a counter, so that a path is the same on any thread, lane or device.
#pragma once

#include <concepts>
#include <cstdint>

#include "optics/scalar.h"

namespace kerato {

// These are named as xsimd names them for its batches.
// NOLINTBEGIN(readability-identifier-naming)
KERATO_HD std::int32_t to_int(float wholeNumber) {
    return static_cast<std::int32_t>(wholeNumber);
}

KERATO_HD float to_float(std::int32_t number) {
    return static_cast<float>(number);
}

template <class To, std::integral From>
KERATO_HD To batch_cast(From number) {
    return static_cast<To>(number);
}
// NOLINTEND(readability-identifier-naming)

/// Uniform numbers for one step of one path. T holds floats, and both indices are whole numbers below 2²⁴.
template <class T>
class Random {
    using Bits = decltype(batch_cast<std::uint32_t>(to_int(std::declval<T>())));

  public:
    KERATO_HD Random(const T& path, const T& step)
        : key_(mix(bitsOf(path) + Bits(0x3C6EF372))), counter_(bitsOf(step) << 3) {}

    /// Strictly between 0 and 1. A step may draw eight.
    KERATO_HD T operator()() {
        counter_ += Bits(1);
        return (to_float(batch_cast<std::int32_t>(mix(key_ ^ mix(counter_)) & Bits(0x7FFFFF))) + 0.5f) * 0x1p-23f;
    }

  private:
    KERATO_HD static Bits bitsOf(const T& wholeNumber) { return batch_cast<std::uint32_t>(to_int(wholeNumber)); }

    /// A 32-bit mixer from Chris Wellons's hash prospector.
    KERATO_HD static Bits mix(Bits x) {
        x = (x ^ (x >> 16)) * Bits(0x21F0AAAD);
        x = (x ^ (x >> 15)) * Bits(0x735A2D97);
        return x ^ (x >> 15);
    }

    Bits key_, counter_;
};

}  // namespace kerato

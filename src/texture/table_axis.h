// One axis of a table: which value of an input each texel holds.
#pragma once

#include "model/input.h"
#include "optics/angle.h"

namespace kerato {

/// The function of the input that is evenly spaced along the axis. Its value is the axis's coordinate.
enum class Mapping : unsigned char { linear, sine, cosine, squareRoot };
inline constexpr std::array<std::string_view, 4> mappingNames{"linear", "sine", "cosine", "square-root"};

/// Whether the first and the last texel lie at the ends of the axis, or half a texel inside them.
enum class Texels : unsigned char { ends, centers };
inline constexpr std::array<std::string_view, 2> texelsNames{"ends", "centers"};

struct TableAxis {
    std::string name;
    double from, to;  ///< coordinates
    std::uint32_t count;
    Mapping mapping = Mapping::linear;
    Texels texels = Texels::ends;

    /// Those of the texels.
    Axis coordinates() const;

    /// The input's value, which may be past its range, at a texel or between two.
    double valueAt(double index) const { return valueOf(coordinates().at(index)); }

    /// The input's values from end to end, as far as it allows them.
    Range covered(const Input& input) const;

    /// From 0 at the first texel to 1 at the last. `value` is the input's times `unit`.
    template <class T>
    T fractionAt(const T& value, double unit) const {
        const auto [first, last, texelCount] = coordinates();
        if (mapping == Mapping::linear) return (value - first * unit) / ((last - first) * unit);
        if (mapping == Mapping::squareRoot) return (safeSqrt(value / unit) - first) / (last - first);
        const T radians = toRadians(1) / unit * value;
        return ((mapping == Mapping::sine ? sin(radians) : cos(radians)) - first) / (last - first);
    }

    /// Throws an InputError unless it suits the input. The texel at either end may lie past its range.
    void check(const Input& input) const;

  private:
    double valueOf(double coordinate) const;
};

/// "phi 0:180:64, cosine of theta 0:1:64 at texel centers".
std::string describe(const std::vector<TableAxis>& axes);

}  // namespace kerato

// What a user, a material or a model's defaults say about an input.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kerato {

using Rgb = std::array<double, 3>;

/// An interval to fit or compare over.
struct Range {
    double low, high;
    bool operator==(const Range&) const = default;
};

/// Evenly spaced samples that include both ends.
struct Axis {
    double first, last;
    std::uint32_t count;

    /// The centers of this many texels from 0 to 1.
    static Axis centers(std::uint32_t count) { return {0.5 / count, 1 - 0.5 / count, count}; }

    double at(double index) const;
    bool operator==(const Axis&) const = default;
};

inline constexpr std::uint32_t maxAxisLength = 65536;
inline constexpr std::uint64_t maxGridPoints = std::uint64_t{1} << 32;

/// The values come from a column of a file.
struct PerRow {
    bool isRgb = false;
    bool operator==(const PerRow&) const = default;
};

struct Texture;

/// A user's picture. It is read when a model asks, so a table that was baked from it opens without it.
struct Image {
    std::string path;
    std::function<std::shared_ptr<const Texture>()> read;
    bool operator==(const Image& other) const { return path == other.path; }
};

/// A string is the name of a choice.
using Value = std::variant<double, Rgb, Range, Axis, std::string, PerRow, Image>;

struct Setting {
    std::string name;
    Value value;

    template <class Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&value);
    }
};

/// The order matters: axes become x, y, z and w in the order given.
using Settings = std::vector<Setting>;

/// Whether it is an index of refraction, which a medium's name can stand for.
bool isIndex(std::string_view input);

/// Reads "0.3", "0.2,0.4,0.9", "0:80", "0:180:128", or the name of a choice or a medium.
Setting parseSetting(const std::string& name, std::string_view text);

/// The text that parseSetting() reads back.
std::string toString(const Value& value);

/// "--beta-n" for beta_n.
std::string flagOf(std::string_view input);

}  // namespace kerato

// Where the shading languages differ.
#pragma once

#include <array>
#include <string_view>

namespace kerato {

enum class Language : unsigned char { hlsl, glsl, wgsl, godot };

/// In the order of Language. They are also the extensions of the files.
inline constexpr std::array<std::string_view, 4> languageNames{"hlsl", "glsl", "wgsl", "gdshaderinc"};

/// Each member with braces in it is a format string.
struct Dialect {
    std::string_view preamble;
    std::string_view scalar, vector;  ///< the vector's takes its width
    std::string_view splat;           ///< the type, and a scalar

    std::string_view parameter, field, constant, variable;  ///< each takes a type and a name
    std::string_view function;                              ///< the type, the name and the parameters
    std::string_view structEnd;

    std::string_view saturate, rsqrt;
    std::string_view select;  ///< the condition, and the values where it holds and where not

    std::string_view texture;  ///< its type takes the number of dimensions
    std::string_view sampler;  ///< the type of a separate sampler, if the language has one
    std::string_view sample;   ///< the texture, the sampler and the coordinates
};

const Dialect& dialectOf(Language language);

}  // namespace kerato

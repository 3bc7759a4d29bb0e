#include "shader/dialect.h"

namespace kerato {

const Dialect& dialectOf(Language language) {
    static constexpr Dialect hlsl{.preamble = "",
                                  .scalar = "float",
                                  .vector = "float{}",
                                  .splat = "({})({})",
                                  .parameter = "{} {}",
                                  .field = "{} {};",
                                  .constant = "{} {}",
                                  .variable = "{} {};",
                                  .function = "{} {}({})",
                                  .structEnd = "};",
                                  .saturate = "saturate({})",
                                  .rsqrt = "rsqrt",
                                  .select = "({} ? {} : {})",
                                  .texture = "Texture{}D<float4>",
                                  .sampler = "SamplerState",
                                  .sample = "{}.SampleLevel({}, {}, 0.0)"};
    static constexpr Dialect glsl{.preamble = "#ifdef GL_ES\nprecision highp float;\n#endif\n\n",
                                  .scalar = "float",
                                  .vector = "vec{}",
                                  .splat = "{}({})",
                                  .parameter = "{} {}",
                                  .field = "{} {};",
                                  .constant = "{} {}",
                                  .variable = "{} {};",
                                  .function = "{} {}({})",
                                  .structEnd = "};",
                                  .saturate = "clamp({}, 0.0, 1.0)",
                                  .rsqrt = "inversesqrt",
                                  .select = "({} ? {} : {})",
                                  .texture = "highp sampler{}D",
                                  .sampler = "",
                                  .sample = "textureLod({0}, {2}, 0.0)"};
    static constexpr Dialect wgsl{.preamble = "",
                                  .scalar = "f32",
                                  .vector = "vec{}f",
                                  .splat = "{}({})",
                                  .parameter = "{1}: {0}",
                                  .field = "{1}: {0},",
                                  .constant = "let {1}",
                                  .variable = "var {1}: {0};",
                                  .function = "fn {1}({2}) -> {0}",
                                  .structEnd = "}",
                                  .saturate = "saturate({})",
                                  .rsqrt = "inverseSqrt",
                                  .select = "select({2}, {1}, {0})",
                                  .texture = "texture_{}d<f32>",
                                  .sampler = "sampler",
                                  .sample = "textureSampleLevel({}, {}, {}, 0.0)"};
    // Godot's language is GLSL ES 3.0 as far as these shaders go, but has no precision statement.
    static constexpr Dialect godot = [] {
        Dialect dialect = glsl;
        dialect.preamble = "";
        dialect.texture = "sampler{}D";
        return dialect;
    }();
    static constexpr std::array dialects{hlsl, glsl, wgsl, godot};
    return dialects.at(static_cast<std::size_t>(language));
}

}  // namespace kerato

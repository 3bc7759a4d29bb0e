// How shaders read and what they cost. test_shaders.py runs them.
#include <sstream>

#include "catalog/user_formula.h"
#include "shader/source.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

Shader shaderOf(const std::string& model, const std::string& inputs = "", const ShaderOptions& options = {}) {
    return traceShader(findModel(model), {settings(inputs)}, options);
}

TEST(Shader, EveryApproximationHasOneWithNoNamelessTermOrLongLine) {
    for (const Model& model : allModels()) {
        EXPECT_TRUE(model.constants.empty() || model.trace) << model.name;
        if (!model.trace) continue;
        for (const Language language : {Language::hlsl, Language::glsl, Language::wgsl}) {
            const Shader shader = shaderOf(model.name);
            std::istringstream source(headerOf(shader, {model.summary,
                                                        {},
                                                        std::vector(shader.textures.size(),
                                                                    TextureFile{"a.exr", 4, TexelType::half, false})}) +
                                      sourceOf(shader, language));
            for (std::string line; std::getline(source, line);) {
                EXPECT_LE(line.size(), 120) << line;
                if (line.starts_with("//")) continue;
                EXPECT_THAT(line, Not(::testing::ContainsRegex("[ .]part|#version"))) << model.name;
            }
        }
    }
}

TEST(Shader, KeepsTheMaterialOutOfTheLoopOverLights) {
    for (const char* model : {"hair.fast", "hair.accurate", "hair.lut", "hair.karis"}) {
        const std::string source = sourceOf(shaderOf(model), Language::glsl);
        const std::size_t light = source.find("// Once for each light"), both = source.find("// Both");
        ASSERT_TRUE(light < both && both != std::string::npos) << model;
        EXPECT_THAT(source.substr(light, both - light), AllOf(Not(HasSubstr("beta_m")), Not(HasSubstr("beta_n"))));
        EXPECT_THAT(source.substr(0, light), Not(HasSubstr("theta_i")));
    }
}

TEST(Shader, FixedInputsFoldAway) {
    const Shader general = shaderOf("hair.fast"), fixed = shaderOf("hair.fast", "beta_m 0.3 tilt 2 beta_n 0.2:0.4");
    EXPECT_THAT(namesOf(general.parameters),
                ElementsAre("light", "view", "tangent", "sigma_a", "beta_m", "beta_n", "tilt_radians"));
    EXPECT_THAT(namesOf(fixed.parameters), ElementsAre("light", "view", "tangent", "sigma_a", "beta_n"));
    EXPECT_LT(fixed.cost().operations(), general.cost().operations());
    EXPECT_THAT(sourceOf(shaderOf("karis.d-tt"), Language::hlsl),
                HasSubstr("return exp(-3.65 * cos(phi_radians) - 3.98);"));
}

TEST(Shader, CostsMeetTheirBudgets) {
    const auto cost = [](const char* model) { return shaderOf(model).cost(); };
    const Cost karis = cost("hair.karis");
    EXPECT_LE(cost("hair.fast").operations(), karis.operations());
    EXPECT_LE(cost("hair.accurate").operations(), 2 * karis.operations());
    EXPECT_EQ(cost("hair.fast").textureBytes + cost("hair.accurate").textureBytes, 0);
    EXPECT_EQ(cost("hair.lut").textureReads, 2);
    EXPECT_EQ(cost("hair.lut").textureBytes, 128 * 1024);
    EXPECT_EQ(shaderOf("hair.lut", "", {.slices = Slices::flat}).cost().textureReads, 4);
}

TEST(Shader, AUsersTextStaysInItsComment) {
    const Shader shader =
        traceShader(formulaModel("float = a + phi; in__x = float; in__x*float", &findModel("hair.h-tt"), "h"), {}, {});
    EXPECT_THAT(sourceOf(shader, Language::glsl), AllOf(HasSubstr("float term_float = "), Not(HasSubstr("__"))));
    std::istringstream header(headerOf(shader, {"one\n#error two \\\rthree\xE2\x80\xA8"
                                                "four?\?/",
                                                {},
                                                {}}));
    for (std::string line; std::getline(header, line);)
        EXPECT_THAT(line, ::testing::MatchesRegex("(//[] ->@-[^-~]*)?"));
}

TEST(Shader, RefusesWhatItCannotDo) {
    EXPECT_THAT(refusalOf([] { shaderOf("hair.chiang"); }), HasSubstr("is exact"));
    EXPECT_THAT(refusalOf([] { shaderOf("hair.fast", "phi 30"); }), HasSubstr("comes from the shader's vectors"));
    EXPECT_THAT(refusalOf([] { shaderOf("hair.lut", "eta 1.4:1.6"); }), HasSubstr("made for one eta"));
    EXPECT_THAT(refusalOf([] { shaderOf("hair.lut", "roughness 0.2:1"); }), HasSubstr("give --beta-m"));
    EXPECT_THAT(refusalOf([] { shaderOf("hair.fast", "", {.name = "a_b() {"}); }), HasSubstr("letters and digits"));
}

}  // namespace
}  // namespace kerato::test

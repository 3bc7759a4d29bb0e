#include "files/dialects.h"

#include "files/material.h"
#include "model/text.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

std::vector<double> lookOf(const Settings& material) {
    const Model& model = findModel("hair.chiang");
    const Samples samples =
        resolvePoints(model, {settings("theta_i -60:0:7 phi 0:180:5 theta_o 30"), material}).samples();
    return valuesOf(cpu(), Precision::reference, model, samples, "total");
}

auto looksLike(const std::string& inputs) {
    return ::testing::Pointwise(::testing::DoubleNear(1e-9), lookOf(settings(inputs)));
}

std::vector<double> lookOfFile(const std::string& text) {
    const ScratchFolder scratch;
    writeFile("m.toml", text);
    return lookOf(loadMaterial("m.toml").settings);
}

TEST(Dialects, AMaterialComesBackWholeUnlessSomethingIsSaidToBeLost) {
    for (const std::string inputs :
         {"melanin 0.4 redness 0.6 beta_m 0.2 beta_n 0.7 tilt -3 eta 1.4", "color 0.5,0.2,0.1 beta_m_r 0.1",
          "eumelanin 1 beta_n_tt 0.6 beta_m_trt 0.5 tint_r 1,0.5,0.2"}) {
        for (const auto& [renderer, parameters, lost] : translations(settings(inputs))) {
            Settings asRead = parameters;
            for (Setting& parameter : asRead) parameter.name = canonicalName(parameter.name);
            const std::vector<double> look = lookOf(fromRenderer(renderer, asRead));
            if (lost.empty()) {
                EXPECT_THAT(look, looksLike(inputs)) << renderer;
            }
            if (!lost.empty() && renderer != "karis") {
                EXPECT_THAT(look, Not(looksLike(inputs))) << renderer;
            }
            EXPECT_TRUE(renderer != "materialx" || lost.empty());
        }
    }
}

TEST(Dialects, EachRendererHasItsOwnSignsAndDefaults) {
    EXPECT_THAT(lookOfFile("renderer = 'pbrt'\nalpha = 3"), looksLike("eumelanin 1.3 tilt -3"));
    EXPECT_THAT(lookOfFile("renderer = 'Mitsuba'\neumelanin = 0.5\next_ior = 1"),
                looksLike("eumelanin 0.5 pheomelanin 0.2 tilt -2"));
    EXPECT_THAT(lookOfFile("renderer = 'blender'\nMelanin = 0.3\n'Radial Roughness' = 0.5\nCoat = 0.5"),
                looksLike("melanin 0.3 redness 1 beta_n 0.5 beta_m_r 0.15"));
    EXPECT_THAT(lookOfFile("renderer = 'blender'\nmelanin = 0\ntint = [0.6, 0.2, 0.4]"),
                looksLike("color 0.6,0.2,0.4"));
    EXPECT_THAT(lookOfFile("renderer = 'karis'\nbase_color = [0.5, 0.3, 0.1]\nroughness = 0.4"),
                looksLike("base_color 0.5,0.3,0.1 roughness 0.4"));
}

TEST(Dialects, MaterialXTakesAVarianceAndALogisticScale) {
    const Translation materialX = translations(settings("tilt 9"))[3];
    const Range tt = *findNamed(materialX.parameters, "roughness_TT")->as<Range>();
    EXPECT_NEAR(tt.low, sqr(0.726 * 0.3 + 0.812 * 0.09) / 4, 1e-9);
    EXPECT_NEAR(tt.high, std::sqrt(pi / 8) * (0.265 * 0.3 + 1.194 * 0.09), 1e-9);
    EXPECT_EQ(toString(findNamed(materialX.parameters, "cuticle_angle")->value), "0.55");
}

TEST(Dialects, AMistakeIsNamed) {
    EXPECT_THAT(refusalOf([] { lookOfFile("renderer = 'materialx'\nroughness_TT = [50, 50]"); }),
                HasSubstr("outside a roughness"));
    EXPECT_THAT(refusalOf([] { lookOfFile("renderer = 'blendr'"); }), HasSubstr("did you mean blender?"));
    EXPECT_THAT(refusalOf([] { lookOfFile("renderer = 'pbrt'\nalfa = 2"); }), HasSubstr("did you mean alpha?"));
    EXPECT_THAT(refusalOf([] { lookOfFile("renderer = 'materialx'\nroughness_R = 0.1"); }),
                HasSubstr("roughness_R is 0.1"));
    EXPECT_THAT(refusalOf([] { lookOfFile("renderer = 'pbrt'\nsigma_a = 1\neumelanin = 2"); }),
                HasSubstr("both set sigma_a"));
}

}  // namespace
}  // namespace kerato::test

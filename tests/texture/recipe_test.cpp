// The shipped layouts are held to their engines' definitions, written out again here texel by texel.
#include "texture/recipe.h"

#include "tests/support/shell.h"
#include "texture/table_model.h"

namespace kerato::test {
namespace {

double degrees(double radians) {
    return radians * 180 / pi;
}

struct Baked {
    explicit Baked(const std::string& recipe) {
        outputOf("kerato bake " + recipe + " -o t.ktx2");
        ImageFile file("t.ktx2");
        header = file.header();
        texels = file.texels();
    }

    double at(std::size_t x, std::size_t y, std::size_t z, std::size_t channel) const {
        return texels[((z * header.height + y) * header.width + x) * header.channels + channel];
    }

    RasterHeader header{};
    std::vector<float> texels;
};

TEST(Recipes, HdrpsAzimuthalTableIsTheDistributionWithinHalfPrecision) {
    const ScratchFolder scratch;
    const Baked table("hdrp-hair-azimuthal");
    ASSERT_EQ(table.header.depth, 64);
    const Model& model = findModel("hair.distribution");
    Samples samples = samplesOf(model, "");
    samples.set("phi", Column::tabulate(0, 64, [](double i) { return 720 * (i + 0.5) / 64 - 360; }));
    samples.set("theta", Column::tabulate(1, 64, [](double i) { return degrees(std::acos((i + 0.5) / 64)); }));
    samples.set("beta_n", Column::tabulate(2, 64, [](double i) { return std::max((i + 0.5) / 64, 0.02); }));
    for (std::size_t c = 0; c < 3; ++c) {
        const std::vector<double> exact = valuesOf(cpu(), Precision::reference, model, samples, model.outputs[c].name);
        // A half has 11 bits, down to 2⁻¹⁴.
        for (std::size_t i = 0; i < exact.size(); ++i)
            ASSERT_NEAR(table.texels[4 * i + c], exact[i], std::max(0x1p-10 * exact[i], 0x1p-14))
                << "texel " << i << " of " << c;
    }
    EXPECT_EQ(table.at(5, 6, 7, 3), 1);
}

TEST(Recipes, HairAndEyeTablesHaveTheirEnginesLayouts) {
    const ScratchFolder scratch;
    const auto center = [](double i, double count) { return (i + 0.5) / count; };
    const auto fromSine = [&](double i, double count) { return degrees(std::asin(2 * center(i, count) - 1)); };
    const auto expectNear = [](double texel, double exact) { EXPECT_NEAR(texel, exact, 1e-3 * exact); };

    expectNear(
        Baked("hdrp-hair-longitudinal").at(20, 40, 25, 2),
        one("hair.longitudinal",
            fmt::format("theta_i {} theta_o {} beta_m {} tilt -3", fromSine(20, 64), fromSine(40, 64), center(25, 64)),
            "trt"));
    expectNear(Baked("hdrp-hair-attenuation").at(3, 50, 10, 1),
               one("hair.dual-scattering",
                   fmt::format("theta {} color {}", degrees(std::asin(center(50, 64))), center(10, 64)), "backward"));
    expectNear(Baked("gpu-gems-2-m").at(10, 100, 0, 3), cosDegrees((fromSine(100, 128) - fromSine(10, 128)) / 2));
    expectNear(Baked("gpu-gems-2 --table n --melanin 0.5 --redness 1").at(90, 5, 0, 1),
               eval("hair.azimuthal",
                    fmt::format("theta {} phi {} detector gaussian melanin 0.5 redness 1",
                                degrees(std::acos(center(90, 128))), 90 - fromSine(5, 128)),
                    "tt")[1]);
    const double x = 5.5 * (2 * (center(40, 128) - 0.15) / 0.85 - 1), cosine = -0.5 + 0.1 * 9;
    expectNear(Baked("hdrp-eye-caustic").at(40, 7, 9, 0) * std::sqrt(1 - (1 - sqr(cosine)) / sqr(1.376)),
               one("eye.caustic", fmt::format("x {} y {} theta {}", x, 5.5 * center(7, 32), degrees(std::acos(cosine))),
                   "irradiance"));
}

TEST(Recipes, SplitSumsHaveTheirEnginesLayouts) {
    const ScratchFolder scratch;
    const auto expectAt = [](const Baked& table, double cosine, double roughness, const std::string& more, bool isSum) {
        const std::string inputs = fmt::format("n_dot_v {} roughness {} {}", cosine, roughness, more);
        const double a = one("surface.dfg", inputs, "scale"), b = one("surface.dfg", inputs, "bias");
        EXPECT_NEAR(table.at(3, 11, 0, 0), isSum ? b : a, 5e-4) << inputs;
        EXPECT_NEAR(table.at(3, 11, 0, 1), isSum ? a + b : b, 5e-4) << inputs;
    };
    expectAt(Baked("filament-dfg"), 3.5 / 128, 1 - 11.5 / 128, "", false);
    expectAt(Baked("filament-dfg-multiscatter"), 3.5 / 128, 1 - 11.5 / 128, "", true);
    expectAt(Baked("gltf-dfg"), 3.5 / 256, 11.5 / 256, "", false);
    expectAt(Baked("three-dfg"), 11.5 / 16, 3.5 / 16, "", false);
    expectAt(Baked("bevy-dfg"), 3.5 / 64, 11.5 / 64, "", false);
    expectAt(Baked("godot-dfg"), 3.5 / 128, 1 - 11.5 / 128, "visibility schlick", true);
    const Baked hdrp("hdrp-dfg");
    expectAt(hdrp, sqr(3.0 / 63), 11.0 / 63, "", true);

    // Disney's diffuse lobe, summed over the lights, over HDRP's 1.03571.
    const double cosView = sqr(20.0 / 63), roughness = 50.0 / 63;
    double albedo = 0;
    forEachNode(pi / 2, 1, 1, [&](double theta, double across) {
        forEachNode(pi, 2, 2, [&](double phi, double around) {
            const double cosLight = std::cos(theta);
            const double k =
                roughness * (1 + cosLight * cosView + std::sin(theta) * std::sqrt(1 - sqr(cosView)) * std::cos(phi)) -
                0.5;
            albedo += 2 / pi * across * around * std::sin(theta) * cosLight * (1 + k * std::pow(1 - cosLight, 5)) *
                      (1 + k * std::pow(1 - cosView, 5));
        });
    });
    EXPECT_NEAR(hdrp.at(20, 50, 0, 2), albedo / 1.03571 - 0.5, 5e-4);
}

TEST(Recipes, ATableOfARecipeIsAModelOfItsInputs) {
    const ScratchFolder scratch;
    outputOf("kerato bake hdrp-hair -o 'a b/kit'");
    const Model table = loadTableModel("a b/kit/hdrp-hair-azimuthal.dds");
    EXPECT_THAT(namesOf(table.outputs), ElementsAre("r", "tt", "trt"));
    const std::string inputs = "phi 150 theta 37 beta_n 0.5";
    EXPECT_NEAR(valuesOf(cpu(), Precision::reference, table, samplesOf(table, inputs), "tt")[0],
                one("hair.distribution", inputs, "tt"), 3e-3);
}

TEST(Recipes, ShowPrintsAFileThatBakesTheSameTexels) {
    const ScratchFolder scratch;
    for (const char* recipe : {"hdrp-dfg", "gpu-gems-2-n", "godot-dfg"}) {
        writeFile("mine.toml", outputOf(std::string("kerato show ") + recipe));
        EXPECT_EQ(Baked("mine.toml").texels, Baked(recipe).texels) << recipe;
    }
}

TEST(Recipes, AFaultIsNamedAndLeavesNoFolder) {
    const ScratchFolder scratch;
    const auto refusal = [](const std::string& axis, const std::string& rest, const std::string& flags = "") {
        writeFile("r.toml", fmt::format("[[table]]\nmodel = 'hair.azimuthal'\naxes = [{{ {} }}]\n{}\n", axis, rest));
        const Result result = shell("kerato bake r.toml -o out/deep " + flags);
        EXPECT_EQ(result.status, 2);
        EXPECT_FALSE(std::filesystem::exists("out"));
        return result.err;
    };
    const std::string phi = "input = 'phi', from = 0, to = 180, count = 8";
    EXPECT_THAT(refusal(phi + ", maping = 'sine'", "channels = 'r'"), HasSubstr("did you mean mapping?"));
    EXPECT_THAT(refusal(phi + ", mapping = 'cosine'", "channels = 'r'"), HasSubstr("from -1 to 1"));
    EXPECT_THAT(refusal("input = 'beta_n', from = 0, to = 5, count = 8", "channels = 'r'"),
                HasSubstr("from 0.02 to 1"));
    EXPECT_THAT(refusal(phi, "channels = 'residul'"), HasSubstr("did you mean residual?"));
    EXPECT_THAT(refusal(phi, "channels = 'tt'", "--material red"), HasSubstr("tt.R"));
    EXPECT_THAT(refusal(phi, "channels = 'r'\nname = '../up'"), HasSubstr("letters, digits"));
    EXPECT_THAT(refusal(phi, "channels = 'r'", "--phi 3"), HasSubstr("one of its axes"));
    EXPECT_THAT(refusal(phi, "channels = 'r'", "--n-dot-v 1"), HasSubstr("not an input"));
    EXPECT_THAT(shell("kerato bake hdrp-hair -o n.dds").err, HasSubstr("--table"));
}

}  // namespace
}  // namespace kerato::test

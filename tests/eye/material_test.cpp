#include "catalog/eye_inputs.h"
#include "eye/patterns.h"
#include "optics/microfacet.h"
#include "tests/support/shell.h"

namespace kerato::test {
namespace {

TEST(EyeMaterial, EveryControlChangesThePicture) {
    const Model& model = findModel("eye.material");
    const std::string scene = "u 0.02:0.98:48 v 0.02:0.98:48 theta 25 light_theta 50 light_phi 120 ";
    for (const Input& input : model.inputs) {
        if (input.isGeometry || input.isImage || input.name == "filter" ||
            findNamed(catalog::eyeGeometry(), input.name) != nullptr || input.name == "eyeball_radius")
            continue;
        const std::string base = scene + (input.name.starts_with("iris_concavity") ? "caustic unreal " : "");
        const char* output = input.name == "environment" ? "ambient" : "direct";
        const std::vector<double> usual = eval("eye.material", base, output);
        std::vector<std::string> others = input.choices;
        std::erase(others, toString(*input.fallback));
        if (others.empty()) others = {toString(input.high)};
        for (const std::string& other : others)
            EXPECT_NE(eval("eye.material", fmt::format("{}{} {}", base, input.name, other), output), usual)
                << input.name << ' ' << other;
    }
}

/// In mm, the two ends of the black along the eye's horizontal.
std::array<double, 2> pupilSeen(const std::string& inputs) {
    const std::vector<double> albedo =
        eval("eye.material", "u 0.3:0.7:961 v 0.5 limbus_dark_scale 0 " + inputs, "albedo");
    const auto red = std::span(albedo).first(961);
    const auto isBlack = [](double value) { return value < 1e-4; };
    return {0.01 * static_cast<double>(std::find_if(red.begin(), red.end(), isBlack) - red.begin() - 480),
            0.01 * static_cast<double>(480 - (std::find_if(red.rbegin(), red.rend(), isBlack) - red.rbegin()))};
}

TEST(EyeMaterial, ShowsThePupilWhereTheExactEyeDoes) {
    // Its radius in the iris map, whose own radius is 0.235 of an eyeball of 24 mm.
    const double radius = eye::pupilRadius * 0.235 * 24;
    const auto [left, right] = pupilSeen("theta 40");
    EXPECT_NEAR(one("eye.refraction", fmt::format("x {} theta 40", left), "iris_x"), -radius, 0.04);
    EXPECT_NEAR(one("eye.refraction", fmt::format("x {} theta 40", right), "iris_x"), radius, 0.04);
    EXPECT_NEAR(pupilSeen("theta 40 refraction off")[1], radius, 0.04);
}

TEST(EyeMaterial, LightsTheIrisOppositeTheLight) {
    const auto irradiance = [](double u, double v, int phi) {
        const std::string at =
            fmt::format("u {} v {} light_theta 75 light_phi {} iris_specularity 0 shadow_radius 10", u, v, phi);
        return one("eye.material", at, "direct") / one("eye.material", at, "albedo");
    };
    EXPECT_GT(irradiance(0.38, 0.5, 0), 1.5 * irradiance(0.62, 0.5, 0));
    EXPECT_GT(irradiance(0.5, 0.62, 90), 1.5 * irradiance(0.5, 0.38, 90));
}

TEST(EyeMaterial, IsTheSameAtAnyScale) {
    const std::string scene = "u 0.1:0.9:21 v 0.4 theta 30 light_theta 40 ";
    for (const double k : {0.01, 100.0}) {
        const std::string eye = fmt::format(
            "cornea_radius {} limbus_radius {} cornea_thickness {} back_radius {} iris_depth {} iris_radius {} "
            "eyeball_radius {}",
            7.72 * k, 5.8 * k, 0.55 * k, 6.5 * k, 3.6 * k, 5.5 * k, 12 * k);
        EXPECT_THAT(eval("eye.material", scene + eye, "direct"),
                    ::testing::Pointwise(::testing::DoubleNear(1e-6), eval("eye.material", scene, "direct")));
    }
}

TEST(EyeMaterial, ItsHighlightIsNormalizedGgx) {
    EXPECT_NEAR(ggxDistribution(0.0f, 1.0f, 0.04f * 0.04f), 124340, 1);
    double projected = 0;
    forEachNode(pi / 2, 0.05, 0.3, [&](double theta, double weight) {
        projected +=
            weight * pi * std::sin(2 * theta) * ggxDistribution(sqr(std::sin(theta)), sqr(std::cos(theta)), 0.1);
    });
    EXPECT_NEAR(projected, 1, 1e-9);
    // Head on, the highlight is D F0 / 4, and the pupil adds nothing.
    EXPECT_NEAR(one("eye.material", "flatten_normal 1 iris_roughness 0.5 iris_specularity 0.5", "direct"),
                0.04 / 4 / (pi * sqr(0.25)), 1e-9);
}

TEST(EyeMaterial, TakesTheMapsThatItWouldBakeFromFiles) {
    const ScratchFolder scratch;
    const std::string picture =
        "kerato eval eye.material --u 0.1:0.9:9 --v 0.3:0.7:5 --theta 20 --light-theta 60 --caustic mask";
    std::string maps;
    for (const char* map : {"iris-map", "sclera-map", "mid-plane-map", "wet-normal-map", "noise-map", "caustic-map"}) {
        outputOf(fmt::format("kerato bake eye.{0} -o {0}.exr", map));
        maps += fmt::format(" --{0} {0}.exr", map);
    }
    EXPECT_EQ(outputOf(picture + maps), outputOf(picture));
    EXPECT_NE(outputOf(picture + " --iris-map noise-map.exr"), outputOf(picture));

    outputOf(
        "kerato bake eye.material --u 0:1:4 --matcap noise-map.exr --outputs ambient -o kept.exr && rm noise-map.exr");
    EXPECT_THAT(outputOf("kerato eval kept.exr --u 0.5"), HasSubstr("ambient.R"));
    writeFile("broken.exr", "not an image");
    for (const char* file : {"noise-map.exr", "broken.exr", "iris.jpg"}) {
        const Result result = shell(picture + " --iris-map " + file);
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.err, HasSubstr(file));
    }
}

TEST(EyeMaterial, AMaterialFindsItsMapBesideItAndIsShownAsItCanBeSaved) {
    const ScratchFolder scratch;
    outputOf("mkdir look && kerato bake eye.noise-map -o look/iris.exr");
    writeFile("look/eye.toml", "iris_map = { image = 'iris.exr' }");
    outputOf("kerato show look/eye.toml | grep iris_map > saved.toml");
    for (const std::string material : {"look/eye.toml", "saved.toml"})
        EXPECT_EQ(outputOf("kerato eval eye.material --u 0.6 --material " + material),
                  outputOf("kerato eval eye.material --u 0.6 --iris-map look/iris.exr"));
}

TEST(EyeMaterial, IsFittedToMeasurementsOrRefusedByName) {
    const ScratchFolder scratch;
    outputOf("kerato eval eye.material --u 0.6:0.68:20 --iris-color 0.3,0.2,0.1 --outputs albedo -o a.csv");
    EXPECT_THAT(outputOf("kerato fit eye.material --against a.csv --free iris_color"),
                ::testing::ContainsRegex("iris_color.G +[0-9. ]*0\\.2 "));
    EXPECT_THAT(shell("kerato fit eye.material --against a.csv --free iris_map").err, HasSubstr("is an image"));
    EXPECT_THAT(shell("kerato fit eye.material --against a.csv --free iris_depth").err,
                HasSubstr("--bounds iris_depth="));
}

TEST(EyeMaterial, AnExportNeverReplacesAMapThatItReads) {
    const ScratchFolder scratch;
    outputOf("mkdir out && kerato bake eye.noise-map -o out/eye.sclera_map.exr");
    const Result result = shell("kerato export eye.material --iris-map out/eye.sclera_map.exr -o out/eye.glsl");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("would replace out/eye.sclera_map.exr"));
}

TEST(EyeMaps, AgreeWithTheDimensions) {
    EXPECT_NEAR(one("eye.mid-plane-map", "", "height"), 3.6 / 24, 1e-12);
    EXPECT_NEAR(one("eye.iris-mask", fmt::format("u {}", 0.5 + 5.8 / 24), "mask"), 0.5, 1e-12);
    // On the sclera at 30° toward +x, the axis leans 30° back along the tangent.
    EXPECT_THAT(eval("eye.tangent-map", "u 0.75", "axis"),
                ::testing::Pointwise(::testing::DoubleNear(1e-12), {0.25, 0.5, 0.5 + 0.5 * cosDegrees(30)}));
    EXPECT_NEAR(eval("eye.wet-normal-map", "u 0 v 0.3", "normal")[0],
                eval("eye.wet-normal-map", "u 1 v 0.3", "normal")[0], 1e-12);
}

}  // namespace
}  // namespace kerato::test

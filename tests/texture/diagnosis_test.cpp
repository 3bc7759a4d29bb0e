// Each table is made here from the model, with a mistake planted in it, as another tool would have made it.
#include "texture/diagnosis.h"

#include "optics/srgb.h"
#include "tests/support/shell.h"
#include "texture/table_model.h"

namespace kerato::test {
namespace {

using Texel = std::function<std::array<double, 2>(double x, double y)>;

std::vector<std::string> mistakesIn(const std::string& path, const std::string& recipe) {
    const TableDescription layout = describeTable(loadRecipe(recipe).table({}), {}, {}, ImageFormat::exr);
    std::vector<std::string> kinds;
    for (const Mistake& mistake : diagnose(cpu(), readForeignTable(path, layout)).mistakes)
        kinds.push_back(mistake.kind);
    return kinds;
}

/// `inputsAt` gives N·V and the roughness at a texel's center.
std::vector<std::string> mistakesOfSplitSum(const Texel& inputsAt,
                                            const std::function<double(double)>& stored = std::identity(),
                                            const std::string& path = "t.exr", std::size_t side = 64) {
    const Model& model = findModel("surface.dfg");
    const auto input = [&](int which) {
        const Column centers =
            Column::tabulate(0, side, [&](double i) { return (i + 0.5) / static_cast<double>(side); });
        return map([&](double x, double y) { return inputsAt(x, y).at(which); }, centers,
                   Column::along(1, centers.values()));
    };
    Samples samples = samplesOf(model, "");
    samples.set("n_dot_v", input(0));
    samples.set("roughness", input(1));
    const std::vector<double> scale = valuesOf(cpu(), Precision::single, model, samples, "scale"),
                              bias = valuesOf(cpu(), Precision::single, model, samples, "bias");
    std::vector<float> texels;
    for (std::size_t i = 0; i < scale.size(); ++i)
        texels.insert(texels.end(), {static_cast<float>(stored(scale[i])), static_cast<float>(stored(bias[i])), 0});
    saveImage(path, {side, side, 0, 3, path.ends_with("png") ? TexelType::eightBits : TexelType::half}, texels);
    return mistakesIn(path, "bevy-dfg");
}

std::array<double, 2> right(double x, double y) {
    return {x, y};
}

TEST(Diagnosis, NamesEachPlantedMistakeAndNoOther) {
    const ScratchFolder scratch;
    using Inputs = std::array<double, 2>;
    const auto endToEnd = [](double center) { return (center * 64 - 0.5) / 63; };
    EXPECT_THAT(mistakesOfSplitSum([](double x, double y) { return Inputs{x, 1 - y}; }), ElementsAre("flipped"));
    EXPECT_THAT(mistakesOfSplitSum([](double x, double y) { return Inputs{y, x}; }), ElementsAre("swapped"));
    EXPECT_THAT(mistakesOfSplitSum(right, encodeSrgb), ElementsAre("srgb"));
    EXPECT_THAT(mistakesOfSplitSum(right, decodeSrgb, "t.png"), ElementsAre("srgb"));
    EXPECT_THAT(mistakesOfSplitSum([](double x, double y) { return Inputs{x - 0.5 / 64, y - 0.5 / 64}; }),
                ElementsAre("half-texel"));
    EXPECT_THAT(mistakesOfSplitSum([&](double x, double y) { return Inputs{endToEnd(x), endToEnd(y)}; }),
                ElementsAre("half-texel"));
    EXPECT_THAT(mistakesOfSplitSum([](double x, double y) { return Inputs{x, y + 0.5 / 64}; }),
                ElementsAre("half-texel"));
    EXPECT_THAT(mistakesOfSplitSum([](double x, double y) { return Inputs{x, y * y}; }),
                ElementsAre("squared-roughness"));
    EXPECT_THAT(mistakesOfSplitSum([](double x, double y) { return Inputs{x, std::sqrt(y)}; }),
                ElementsAre("squared-roughness"));
    EXPECT_THAT(mistakesOfSplitSum(right, [](double value) { return value / pi; }), ElementsAre("factor"));
    EXPECT_THAT(mistakesOfSplitSum([](double x, double y) { return Inputs{1 - y, x}; }, encodeSrgb),
                ElementsAre("swapped", "flipped", "srgb"));
}

TEST(Diagnosis, ARightTableRaisesNoneAtAnySizeRoundedOrNoisy) {
    const ScratchFolder scratch;
    EXPECT_THAT(mistakesOfSplitSum(right), ElementsAre());
    EXPECT_THAT(mistakesOfSplitSum(right, std::identity(), "t.png", 200), ElementsAre());
    const auto noisy = [](double value) { return value * (1 + 0.02 * std::sin(1e5 * value)); };
    EXPECT_THAT(mistakesOfSplitSum(right, noisy, "t.dds", 32), ElementsAre());
    EXPECT_THAT(mistakesOfSplitSum(right, [](double value) { return std::abs(std::sin(1e5 * value)); }), ElementsAre());
    for (const Recipe& recipe : builtInRecipes()) {
        if (recipe.tables.size() > 1) continue;
        outputOf("kerato bake " + recipe.name + " -o t.exr");
        EXPECT_THAT(mistakesIn("t.exr", recipe.name), ElementsAre()) << recipe.name;
    }
}

TEST(Diagnosis, AChannelThatIsElsewhereIsNamedAndOneThatIsMissingIsAnError) {
    const ScratchFolder scratch;
    outputOf("kerato bake filament-dfg -o t.exr");
    std::vector<float> texels = ImageFile("t.exr").texels();
    saveImage("red.exr", {128, 128, 0, 1, TexelType::half}, withChannels(texels, 3, 1));
    EXPECT_EQ(shell("kerato compare red.exr --recipe filament-dfg --max-error 0.1").status, 1);
    for (std::size_t i = 0; i < texels.size(); i += 3) std::swap(texels[i], texels[i + 2]);
    saveImage("bgr.exr", {128, 128, 0, 3, TexelType::half}, texels);
    EXPECT_THAT(mistakesIn("bgr.exr", "filament-dfg"), ElementsAre("channels"));
}

TEST(Diagnosis, FindsAnAtlasUpsideDownAndSaysSoInItsReport) {
    const ScratchFolder scratch;
    outputOf("kerato bake hdrp-hair-longitudinal --atlas 8 -o t.exr");
    const std::vector<float> texels = ImageFile("t.exr").texels();
    std::vector<float> turned;
    for (auto end = texels.end(); end != texels.begin(); end -= 512 * 4)
        turned.insert(turned.end(), end - 512 * 4, end);
    saveImage("theirs.exr", {512, 512, 0, 4, TexelType::half}, turned);
    const Result result = shell("kerato compare theirs.exr --recipe hdrp-hair --table longitudinal --max-error 0.01");
    EXPECT_THAT(result.out, HasSubstr("the whole image is flipped"));
    EXPECT_EQ(result.status, 1);

    outputOf("kerato bake bevy-dfg -o t.exr && kerato compare t.exr --recipe three-dfg -o report");
    EXPECT_THAT(readFile("report/report.json"), HasSubstr("\"kind\": \"swapped\""));
    EXPECT_THAT(readFile("report/index.html"), HasSubstr("the axes are swapped"));
    EXPECT_THAT(shell("kerato bake three-dfg -o t.exr && kerato compare t.exr --recipe hdrp-eye-caustic").err,
                HasSubstr("no layout of"));
}

}  // namespace
}  // namespace kerato::test

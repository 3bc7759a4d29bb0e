// `export`, and the files that lead up to it.
#include "files/json.h"
#include "tests/support/shell.h"

namespace kerato::test {
namespace {

TEST(Export, WritesTheShaderWithItsErrorAndItsTextures) {
    const ScratchFolder scratch;
    EXPECT_THAT(outputOf("kerato export hair.karis --name my_hair -o k.HLSL"), HasSubstr("k.HLSL: my_hair"));
    EXPECT_THAT(readFile("k.HLSL"), AllOf(HasSubstr("43.1% misplaced light"), HasSubstr("float3 my_hair_light(")));
    outputOf("kerato export hair.lut -o 'my hair.wgsl'");
    EXPECT_THAT(filesIn(), ElementsAre("k.HLSL", "my hair.lobes.exr", "my hair.paths.exr", "my hair.wgsl"));
}

TEST(Export, BadInputLeavesTheOldFile) {
    const ScratchFolder scratch;
    writeFile("old.glsl", "mine");
    for (const char* words : {"hair.chiang -o old.glsl", "hair.fast --beta-m 2 -o old.glsl", "hair.fast -o old.txt",
                              "hair.lut --against hair.h-tt -o old.glsl", "hair.fast --outputs ttt -o old.glsl"})
        EXPECT_EQ(shell(std::string("kerato export ") + words).status, 2) << words;
    EXPECT_EQ(readFile("old.glsl"), "mine");
    EXPECT_THAT(filesIn(), ElementsAre("old.glsl"));
}

TEST(Export, AFitIsMeasuredWhereItWasMade) {
    const ScratchFolder scratch;
    outputOf("kerato fit karis.d-tt --against karis.logistic --phi 90:180 -o fit.json");
    EXPECT_THAT(outputOf("kerato export fit.json -o fit.glsl"),
                AllOf(HasSubstr("against karis.logistic"), HasSubstr("phi 90:180")));
}

TEST(Export, TakesTheFormAndTheIndexThatItIsMeasuredAt) {
    const ScratchFolder scratch;
    for (const char* words : {"--against hair.deon", "--like deon"})
        EXPECT_THAT(outputOf(std::string("kerato export hair.lut -o d.glsl ") + words),
                    HasSubstr("against hair.deon: 0.1"));
    outputOf("kerato fit hair.lut --eta 1.4 --beta-n 0.3 -o fit.json && kerato export fit.json -o a.glsl");
    outputOf("kerato export hair.lut --eta 1.4 -o b.glsl");
    EXPECT_EQ(readFile("a.lobes.exr"), readFile("b.lobes.exr"));
    EXPECT_THAT(readFile("a.glsl"), AllOf(Not(HasSubstr("float beta_n")), HasSubstr("float tilt_radians")));
    outputOf("kerato export hair.lut --outputs r -o r.glsl");
    EXPECT_FALSE(std::filesystem::exists("r.paths.exr"));
}

TEST(Formula, ASavedOneIsAModelToEveryCommand) {
    const ScratchFolder scratch;
    outputOf(
        "kerato fit --formula 'exp(Sharp*cos(phi)+b)' --start sharp=-1 --bounds b=-2:0 --against hair.distribution "
        "--outputs tt --beta-n 0.4 -o mine.json");
    const Json constants = Json::parse(readFile("mine.json"))["constants"];
    EXPECT_EQ(constants["b"], -2);
    EXPECT_THAT(outputOf("kerato eval mine.json --phi 90"), HasSubstr("tt\n0.135335"));
    EXPECT_THAT(outputOf("kerato show mine.json"), HasSubstr("exp(Sharp*cos(phi)+b)"));

    EXPECT_THAT(outputOf("kerato compare mine.json karis.d-tt -o report"), HasSubstr("beta_n 0.4"));
    const Json report = Json::parse(readFile("report/report.json"));
    EXPECT_LT(report["models"][0]["rms"], report["models"][1]["rms"]);
    EXPECT_EQ(report["models"][0]["cost"], report["models"][1]["cost"]);
    EXPECT_THAT(readFile("report/cost.csv"), HasSubstr("mine.json,operations,9,"));

    outputOf("kerato bake mine.json --phi 0:180:3 --precision float -o mine.exr");
    EXPECT_THAT(outputOf("kerato eval mine.exr --phi 90"), HasSubstr("tt\n0.135335"));
    outputOf("kerato fit mine.json -o freed.json");
    EXPECT_LT(Json::parse(readFile("freed.json"))["constants"]["b"], -2);
}

TEST(Formula, FitsMeasurements) {
    const ScratchFolder scratch;
    outputOf("kerato eval karis.d-tt --phi 0:180:60 -o measured.csv");
    outputOf("kerato fit --formula 'exp(a*cos(phi)+b)' --against measured.csv --outputs tt -o mine.json");
    EXPECT_NEAR(Json::parse(readFile("mine.json"))["constants"]["a"].get<double>(), -3.65, 1e-3);
    EXPECT_THAT(shell("kerato bake mine.json -o mine.exr").err, HasSubstr("needs an axis"));
    outputOf("kerato export mine.json -o mine.wgsl");
    EXPECT_THAT(readFile("mine.wgsl"), HasSubstr("fn kerato_formula(phi_radians: f32) -> f32"));
}

TEST(Formula, AMistakeIsMarked) {
    const ScratchFolder scratch;
    const Result result = shell("kerato fit --formula 'exp(a*cos(phy)+b)' --against hair.distribution --outputs tt");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, ::testing::EndsWith("\n  exp(a*cos(phy)+b)\n            ^^^\n"));
}

}  // namespace
}  // namespace kerato::test

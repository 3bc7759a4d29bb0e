// The public library, held to the command.
#include <kerato/kerato.h>

#include <future>

#include "cpu/cpu_device.h"
#include "tests/support/shell.h"

namespace kerato::test {
namespace {

TEST(Library, EvaluatesAGridInTheOrderOfItsAxes) {
    const Values values =
        evaluateModel({.model = "hair.karis",
                       .inputs = {{"phi", "0:180:900"}, {"Theta-I", "-80:80:301"}, {"sigma_a", "0.2,0.5,1"}},
                       .outputs = {"tt"}});
    EXPECT_THAT(values.shape, ElementsAre(900, 301));
    EXPECT_EQ(values.outputs.size(), 3);
    EXPECT_EQ(values.outputs.at("tt.G"), eval("hair.karis", "phi 0:180:900 theta_i -80:80:301 sigma_a 0.5", "tt"));
}

TEST(Library, WritesWhatTheCommandWrites) {
    const ScratchFolder scratch;
    EXPECT_THAT(bakeTexture({.model = "three-dfg"}, "a.ktx2"), ElementsAre("a.ktx2"));
    const FittedConstants fitted = fitConstants({.model = "karis.d-tt"}, "a.json");
    EXPECT_NEAR(fitted.constants.at("a"), -1.858, 0.01);
    EXPECT_NEAR(measureError({.model = "karis.d-tt"}).rms, 0.0928, 5e-4);
    outputOf("kerato bake three-dfg -o b.ktx2 && kerato fit karis.d-tt -o b.json");
    EXPECT_TRUE(readFile("a.ktx2") == readFile("b.ktx2"));
    EXPECT_EQ(readFile("a.json"), readFile("b.json"));
    EXPECT_THAT(exportShader({.model = "hair.lut"}, "a.wgsl"), ElementsAre("a.wgsl", "a.lobes.exr", "a.paths.exr"));
    EXPECT_THAT(readFile("a.wgsl"), HasSubstr("Error in total against hair.chiang"));
    EXPECT_THROW(fitConstants({.model = "karis.d-tt"}, "a.txt"), BadInput);
}

TEST(Library, TakesTheOptionsOfEachCommand) {
    const ScratchFolder scratch;
    bakeTexture({.model = "hdrp-hair"}, "a.exr",
                {.precision = "float", .compression = "zip", .table = "hdrp-hair-azimuthal"});
    outputOf("kerato bake hdrp-hair-azimuthal --precision float --compression zip -o b.exr");
    EXPECT_TRUE(readFile("a.exr") == readFile("b.exr"));

    const FittedConstants fitted =
        fitConstants({.model = "karis.d-tt"}, {}, {.free = {"a"}, .bounds = {{"a", {-5, -4}}}, .start = {{"b", -4}}});
    EXPECT_THAT(fitted.constants.at("a"), ::testing::AllOf(::testing::Ge(-5), ::testing::Le(-4)));
    EXPECT_EQ(fitted.constants.at("b"), -4);
    EXPECT_NEAR(measureError({.model = "hair.karis"}).misplacedByOutput.at("tt"), 0.215, 0.005);

    exportShader({.model = "hair.fast"}, "a.glsl", "my_hair");
    EXPECT_THAT(readFile("a.glsl"), HasSubstr(" my_hair("));
}

TEST(Library, RecoversAMaterialFromMeasurements) {
    const ScratchFolder scratch;
    outputOf(
        "kerato eval hair.chiang --theta-i -60:60:25 --theta-o -40:40:3 --phi 0:180:10 --beta-m 0.21 --outputs total "
        "-o m.csv");
    const FittedConstants fitted =
        fitConstants({.model = "hair.chiang", .against = "m.csv"}, "m.json", {.free = {"beta_m"}});
    EXPECT_NEAR(fitted.constants.at("beta_m"), 0.21, 1e-3);
    EXPECT_LT(measureError({.model = "m.json", .against = "m.csv"}).misplacedLight, 1e-3);
    EXPECT_GT(measureError({.model = "hair.chiang", .against = "m.csv"}).misplacedLight, 0.1);
}

TEST(Library, LeavesTheCallersCountOfThreads) {
    const int before = defaultThreadCount();
    evaluateModel({.model = "hair.karis", .threads = before + 1});
    EXPECT_EQ(defaultThreadCount(), before);
}

TEST(Library, ThrowsItsOwnErrorForBadInput) {
    const auto rough = [] { evaluateModel({.model = "hair.chiang", .inputs = {{"beta_m", "1.2"}}}); };
    EXPECT_THAT(rough, ::testing::ThrowsMessage<BadInput>(HasSubstr("from 0.02 to 1")));
    EXPECT_THROW(evaluateModel({.model = "hair.chiang", .device = "tpu"}), BadInput);
    EXPECT_THROW(fitConstants({.model = "hair.deon"}), BadInput);
    const auto unknown = [] { evaluateModel({.model = "hair.albedo", .inputs = {{"shininess", "1"}}}); };
    EXPECT_THAT(unknown, ::testing::ThrowsMessage<BadInput>(HasSubstr("not an input of hair.albedo")));
    EXPECT_THROW(bakeTexture({.model = "three-dfg", .inputs = {{"beta_m", "0.2"}}}, "unwritten.exr"), BadInput);
    EXPECT_THROW(fitConstants({.model = "karis.d-tt"}, {}, {.bounds = {{"a", {-1, NAN}}}}), BadInput);
    EXPECT_THROW(fitConstants({.model = "karis.d-tt"}, {}, {.start = {{"a", NAN}}}), BadInput);
}

TEST(Library, ServesSeveralThreadsAtOnce) {
    const auto total = [](const char* eta) {
        return evaluateModel({.model = "hair.lut", .inputs = {{"phi", "0:180:50"}, {"eta", eta}}}).outputs.at("total");
    };
    auto first = std::async(std::launch::async, total, "1.4"), second = std::async(std::launch::async, total, "1.7");
    EXPECT_EQ(first.get(), eval("hair.lut", "phi 0:180:50 eta 1.4", "total"));
    EXPECT_EQ(second.get(), eval("hair.lut", "phi 0:180:50 eta 1.7", "total"));
}

}  // namespace
}  // namespace kerato::test

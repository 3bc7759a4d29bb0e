// The public library, held to the command.
#include <kerato/kerato.h>

#include <future>

#include "tests/support/shell.h"

namespace kerato::test {
namespace {

TEST(Library, EvaluatesAGridInTheOrderOfItsAxes) {
    const Values values =
        evaluateModel({.model = "hair.karis",
                       .inputs = {{"phi", "0:180:300"}, {"Theta-I", "-80:80:301"}, {"sigma_a", "0.2,0.5,1"}},
                       .outputs = {"tt"}});
    EXPECT_THAT(values.shape, ElementsAre(300, 301));
    EXPECT_EQ(values.outputs.size(), 3);
    EXPECT_EQ(values.outputs.at("tt.G"), eval("hair.karis", "phi 0:180:300 theta_i -80:80:301 sigma_a 0.5", "tt"));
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

TEST(Library, ThrowsItsOwnErrorForBadInput) {
    const auto rough = [] { evaluateModel({.model = "hair.chiang", .inputs = {{"beta_m", "1.2"}}}); };
    EXPECT_THAT(rough, ::testing::ThrowsMessage<BadInput>(HasSubstr("from 0.02 to 1")));
    EXPECT_THROW(evaluateModel({.model = "hair.chiang", .device = "tpu"}), BadInput);
    EXPECT_THROW(fitConstants({.model = "hair.deon"}), BadInput);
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

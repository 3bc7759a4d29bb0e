#include "files/fit_file.h"
#include "files/material.h"
#include "io/output_files.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

namespace fs = std::filesystem;

TEST(OutputFiles, AppearTogetherOrNotAtAll) {
    const ScratchFolder scratch;
    writeFile("a", "old");
    {
        OutputFiles files;
        files.write("a", "new");
        files.write("b", "new");
        EXPECT_THROW(files.write("missing/c", "new"), std::runtime_error);
    }
    EXPECT_THAT(filesIn(), ElementsAre("a"));
    EXPECT_EQ(readFile("a"), "old");
}

TEST(OutputFiles, KeepLinksAndPermissions) {
    const ScratchFolder scratch;
    writeFile("real", "old");
    fs::permissions("real", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real", "link");
    OutputFiles files;
    files.write("link", "new");
    files.commit();
    EXPECT_TRUE(fs::is_symlink("link"));
    EXPECT_EQ(readFile("real"), "new");
    EXPECT_EQ(fs::status("real").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Materials, TheBuiltInOnesLookLikeTheirNames) {
    const auto albedo = [](const char* name) {
        const Model& model = findModel("hair.albedo");
        return valuesOf(cpu(), Precision::reference, model,
                        resolvePoints(model, {{}, loadMaterial(name).settings}).samples(), "total");
    };
    EXPECT_LT(albedo("black")[0], albedo("brown")[0]);
    EXPECT_LT(albedo("brown")[0], albedo("blonde")[0]);
    EXPECT_GT(albedo("red")[0] / albedo("red")[1], albedo("blonde")[0] / albedo("blonde")[1]);
    EXPECT_EQ(albedo("gray")[0], albedo("gray")[2]);
}

TEST(Materials, AreReadFromTomlAndJson) {
    const ScratchFolder scratch;
    writeFile("a.TOML", "\xEF\xBB\xBF# mine\r\nSigma-A = [0.1, 0.2, 1]\r\nbeta_m = 0.4\r\n");
    writeFile("a.json", R"({"description": "mine", "sigma_a": "0.1,0.2,1", "beta_m": 0.4})");
    for (const char* path : {"a.TOML", "a.json"}) {
        const Settings read = loadMaterial(path).settings;
        ASSERT_EQ(read.size(), 2);
        EXPECT_EQ(toString(findNamed(read, "sigma_a")->value), "0.1,0.2,1");
        EXPECT_EQ(toString(findNamed(read, "beta_m")->value), "0.4");
    }
}

TEST(Materials, AMistakeIsNamed) {
    const ScratchFolder scratch;
    const auto refusal = [](const char* text) {
        writeFile("m.toml", text);
        return refusalOf([] { loadMaterial("m.toml"); });
    };
    EXPECT_EQ(refusal("melanine = 0.5"), "m.toml: unknown input 'melanine'; did you mean melanin?");
    EXPECT_THAT(refusal("melanin = 2"), HasSubstr("from 0 to 1"));
    EXPECT_THAT(refusal("melanin = nan"), HasSubstr("from 0 to 1"));
    EXPECT_THAT(refusal("\nmelanin = 0,5"), HasSubstr("line 2"));
    EXPECT_THAT(refusalOf([] { loadMaterial("blond"); }), HasSubstr("did you mean blonde?"));
}

TEST(FitFile, ReadsBackAsTheSameModel) {
    const ScratchFolder scratch;
    const Comparison comparison = Comparison::of({findModel("hair.karis")}, std::nullopt,
                                                 {settings("highlight exact theta_o 10 beta_m 0.3 beta_n 0.3")});
    const Fit result = fit(cpu(), comparison, {.free = {"gain_r"}, .samples = 20000});
    writeFile("fit.json", fitToText(result, comparison));
    const Model model = readFit("fit.json");
    EXPECT_EQ(model.constantValues(), result.model.constantValues());
    EXPECT_EQ(model.catalogName(), "hair.karis");
    EXPECT_EQ(toString(findNamed(resolvePoints(model, {}).settings(), "highlight")->value), "exact");
}

TEST(FitFile, FormatOneOpens) {
    const ScratchFolder scratch;
    writeFile("fit.json", R"({"format": 1, "model": "karis.d-tt", "constants": {"a": -2}})");
    EXPECT_THAT(readFit("fit.json").constantValues(), ElementsAre(-2, -3.98));
}

TEST(FitFile, AMistakeIsNamed) {
    const ScratchFolder scratch;
    const auto refusal = [](const char* text) {
        writeFile("f.json", text);
        return refusalOf([] { readFit("f.json"); });
    };
    EXPECT_THAT(refusal(R"({"format": 2})"), HasSubstr("its format is 2"));
    EXPECT_THAT(refusal(R"({"format": 1, "model": "karis.d-tt"})"), HasSubstr("no \"constants\""));
    EXPECT_THAT(refusal(R"({"format": 1, "model": "karis.d-tt", "constants": {"c": 1}})"),
                HasSubstr("unknown constant 'c'"));
    EXPECT_THAT(refusal(R"({"format": 1, "model": "karis.d-tt", "constants": {"a": 1e9}})"), HasSubstr("must be from"));
    EXPECT_THAT(refusal(R"({"format": 1, "model": )"), HasSubstr("f.json: parse error at line 1"));
}

}  // namespace
}  // namespace kerato::test

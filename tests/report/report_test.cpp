#include "report/report.h"

#include "files/json.h"
#include "tests/support/support.h"

namespace kerato::test {
namespace {

using ::testing::IsSupersetOf;

void report(const std::vector<Model>& models, const std::string& inputs = "", const std::string& against = "") {
    const Comparison comparison =
        Comparison::of(models, against.empty() ? std::nullopt : std::optional(findModel(against)), {settings(inputs)});
    writeReport("out", 2, [&] { return reportOn(cpu(), comparison, Plots::with); });
}

Model fitNamed(const std::string& name) {
    Model model = findModel("karis.d-tt");
    model.published = std::make_shared<Model>(model);
    model.name = name;
    model.constants[0].value = -1.858;
    model.constants[1].value = -2.545;
    return model;
}

TEST(Report, HasEveryKindOfPlotInEveryForm) {
    const ScratchFolder scratch;
    report({findModel("hair.karis")});
    const std::string page = readFile("out/index.html");
    for (const std::string name : {"errors", "curves-phi", "curves-theta_i", "polar-phi", "polar-theta_i", "difference",
                                   "error-by-input", "error-map-1"}) {
        EXPECT_TRUE(readFile("out/" + name + ".png").starts_with("\x89PNG")) << name;
        EXPECT_THAT(readFile("out/" + name + ".svg"), HasSubstr("</svg>"));
        EXPECT_THAT(readFile("out/" + name + ".csv"), AllOf(::testing::StartsWith("panel,"), Not(HasSubstr("nan"))));
        EXPECT_THAT(page, HasSubstr(name + ".svg"));
    }
    EXPECT_THAT(page, AllOf(HasSubstr("src='data:image/png;base64,iVBORw0KGgo"), Not(HasSubstr("http"))));

    const Json summary = Json::parse(readFile("out/report.json"));
    EXPECT_EQ(summary["format"], 1);
    EXPECT_EQ(summary["models"][0]["name"], "hair.karis");
    EXPECT_NEAR(summary["models"][0]["misplaced_light"].get<double>(), 0.43, 0.005);
}

TEST(Report, ACurveHoldsTheModelsValues) {
    const ScratchFolder scratch;
    report({findModel("karis.d-tt")});
    EXPECT_THAT(readFile("out/curves-phi.csv"),
                HasSubstr("tt,value,karis.d-tt,phi,90,,,0.018685"));  // exp(-3.98)
}

TEST(Report, PutsThePublishedConstantsBesideAFit) {
    const ScratchFolder scratch;
    report({fitNamed("fit.json")});
    const Json summary = Json::parse(readFile("out/report.json"));
    EXPECT_EQ(summary["models"].size(), 1);
    EXPECT_NEAR(summary["models"][0]["rms"].get<double>(), 0.0475, 1e-4);
    EXPECT_NEAR(summary["published"][0]["rms"].get<double>(), 0.0928, 1e-4);
    EXPECT_THAT(readFile("out/curves-phi.svg"), AllOf(HasSubstr("fit.json"), HasSubstr("karis.d-tt")));
}

TEST(Report, AUsersTextStaysText) {
    const ScratchFolder scratch;
    report({fitNamed("=<b>&'`touch ran`\";\n!touch ran\n@x $1 {/}_^\\")});
    EXPECT_THAT(filesIn(), ElementsAre("out"));
    EXPECT_THAT(readFile("out/index.html"), Not(HasSubstr("=<b>")));
    EXPECT_THAT(readFile("out/errors.svg"), AllOf(HasSubstr("`touch ran`"), Not(HasSubstr("<b>"))));
    EXPECT_THAT(readFile("out/errors.csv"), HasSubstr(",\"'=<b>"));
}

TEST(Report, IsDrawnForAnyDomain) {
    const ScratchFolder scratch;
    for (const Model& model : allModels()) {
        const Model& reference = model.against ? *model.against : model;
        // Those that are slow to compute are drawn at one angle, and one model speaks for each kind of map or BRDF.
        if (model.name.ends_with("-map") || (reference.isCostly && model.name != "eye.caustic-fast")) continue;
        std::string inputs = reference.isCostly || model.name == "eye.material" ? "theta 50" : "";
        if (model.name.starts_with("surface.") && model.name != "surface.ggx-fast" && isBrdf(model)) continue;
        if (reference.isStochastic)
            inputs = model.name.starts_with("hair") ? "paths 64 depth 3 beta_n 0.3" : "paths 256";
        report({model}, inputs, model.against ? "" : model.name);
        EXPECT_THAT(filesIn("out"), IsSupersetOf({"index.html", "errors.png"})) << model.name;
    }
    for (const char* inputs : {"theta_i -30 phi 10 theta_o 30 sigma_a 1 beta_m 0.3 beta_n 0.3",
                               "phi 20 melanin 0:1 tilt -3:3", "h 0.3 sigma_a 0:0.001 theta_o 0 beta_m 0.3"})
        EXPECT_NO_THROW(report({findModel("hair.karis")}, inputs)) << inputs;
}

TEST(Report, IsTheSameBytesEveryTime) {
    const ScratchFolder scratch;
    report({findModel("karis.h-tt")});
    std::filesystem::rename("out", "first");
    report({findModel("karis.h-tt")});
    for (const std::string& name : filesIn("first"))
        EXPECT_TRUE(readFile("first/" + name) == readFile("out/" + name)) << name;
}

}  // namespace
}  // namespace kerato::test

#include "files/json.h"
#include "model/text.h"
#include "tests/support/shell.h"

namespace kerato::test {
namespace {

TEST(Command, ListsAndShowsEverything) {
    const ScratchFolder scratch;
    const Json list = Json::parse(outputOf("kerato list --json"));
    EXPECT_EQ(list["models"].size(), allModels().size());
    for (const char* kind : {"models", "materials"}) {
        for (const Json& entry : list[kind]) {
            const auto name = entry["name"].get<std::string>();
            EXPECT_EQ(Json::parse(outputOf("kerato show --json " + name))["name"], name);
            EXPECT_THAT(outputOf("kerato show " + name), HasSubstr(entry["summary"].get<std::string>()));
        }
    }
}

TEST(Command, EvalPrintsTheVaryingInputsWithTheFirstFastest) {
    const ScratchFolder scratch;
    EXPECT_EQ(outputOf("kerato eval hair.albedo --theta -90:-30:2 --tilt=-.5 --h -1:0:2 --eta 1 --outputs r"),
              "theta,h,r\n-90,-1,0\n-30,-1,0\n-90,0,0\n-30,0,0\n");
    EXPECT_THAT(outputOf("kerato eval hair.albedo --material blonde --outputs tt,r"),
                ::testing::StartsWith("tt.R,tt.G,tt.B,r.R,r.G,r.B\n"));
}

TEST(Command, EvalPrintsDigitsThatReadBackExactly) {
    const ScratchFolder scratch;
    const std::string out =
        outputOf("printf 'Phi;theta_o\\n12,5;30\\n' | kerato eval hair.deon --rows - --outputs total --theta-i -31");
    ASSERT_THAT(out, ::testing::StartsWith("phi,theta_o,total\n12.5,30,"));
    EXPECT_EQ(parseNumber(split(out, ',').back()),
              eval("hair.deon", "phi 12.5 theta_o 30 theta_i -31", "total").front());
}

TEST(Command, EvalStreamsManyRows) {
    const ScratchFolder scratch;
    outputOf("kerato eval hair.karis --phi 0:180:301 --theta-i -90:90:301 -o grid.csv");
    EXPECT_TRUE(outputOf("kerato eval hair.karis --rows grid.csv") == readFile("grid.csv"));
}

TEST(Command, FilesGoFromOneCommandToTheNext) {
    const ScratchFolder scratch;
    outputOf("kerato bake hair.distribution --beta-n 0.3 -o 'my tâble.exr'");
    EXPECT_THAT(outputOf("kerato fit karis.d-tt --against 'my tâble.exr' -o fit.json"),
                AllOf(HasSubstr("published"), HasSubstr("Converged")));
    EXPECT_NEAR(Json::parse(readFile("fit.json"))["constants"]["a"].get<double>(), -1.858, 0.009);
    outputOf("kerato bake fit.json -o fitted.exr && rm fit.json");
    EXPECT_EQ(shell("kerato compare fitted.exr --max-error 0.002").status, 0);
    EXPECT_EQ(shell("kerato compare fitted.exr --against hair.distribution --max-error 0.2").status, 1);
}

TEST(Command, AMaterialGoesFromMeasurementsToOtherRenderers) {
    const ScratchFolder scratch;
    outputOf(
        "kerato eval hair.chiang --theta-i -70:30:21 --phi 0:180:13 --theta-o 30 --sigma-a 0.2,0.5,1 --beta-n 0.5 "
        "--outputs total -o m.csv");
    EXPECT_THAT(outputOf("kerato fit hair.chiang --against m.csv --theta-o 30 --free sigma_a,beta_n -o fit.json"),
                HasSubstr("sigma_a.B"));
    EXPECT_THAT(filesIn(),
                ElementsAre("fit.json", "fit.residuals.csv", "fit.residuals.png", "fit.residuals.svg", "m.csv"));
    EXPECT_NEAR(Json::parse(readFile("fit.json"))["constants"]["sigma_a"][2].get<double>(), 1, 1e-3);
    EXPECT_NEAR(
        Json::parse(outputOf("kerato show fit.json --json"))["renderers"]["blender"]["parameters"]["radial_roughness"]
            .get<double>(),
        0.5, 1e-3);
    EXPECT_EQ(shell("kerato compare fit.json --theta-o 30 --against m.csv --max-error 0.001 -o report").status, 0);
    EXPECT_EQ(
        shell("kerato compare hair.karis --material fit.json --theta-o 30 --against m.csv --max-error 0.001").status,
        1);
    EXPECT_THAT(filesIn("report"), ::testing::Contains("residuals.png"));

    // The directions that were measured are no part of the material, and one material does not pass for another.
    EXPECT_THAT(outputOf("kerato bake hair.chiang --material fit.json --outputs r -o r.exr"),
                HasSubstr("theta_o -90:90:64"));
    outputOf("kerato fit hair.chiang --against m.csv --theta-o 30 --free sigma_a -o other.json");
    EXPECT_THAT(shell("kerato compare fit.json --against other.json").err, HasSubstr("at the same inputs"));

    // What `show` prints for one renderer is a material file.
    outputOf("kerato show fit.json | sed -n '/materialx/,/^$/p' > x.toml");
    EXPECT_EQ(
        shell("kerato compare hair.chiang --material x.toml --theta-o 30 --against m.csv --max-error 0.001").status, 0);
}

TEST(Command, EachMistakeGetsOneLineAndItsStatusAndTouchesNoFile) {
    const ScratchFolder scratch;
    struct Mistake {
        const char* command;
        int status;
        const char* message;
    };
    for (const Mistake& mistake : {
             Mistake{"bake hair.chiang --beta-m 1.2 -o old.exr", 2, "beta_m is 1.2, but must be from 0.02 to 1"},
             Mistake{"bake hair.chiang --sigma-a nan -o old.exr", 2, "sigma_a is nan"},
             Mistake{"bake hair.chang -o old.exr", 2, "did you mean hair.chiang?"},
             Mistake{"bake hair.chiang --beta_n 0.3 -o old.exr", 2, "did you mean --beta-n?"},
             Mistake{"bake hair.chiang --theta 3 -o old.exr", 2, "theta is not an input of hair.chiang"},
             Mistake{"bake hair.chiang --material blond -o old.exr", 2, "did you mean blonde?"},
             Mistake{"bake hair.chiang --outputs ttr -o old.exr", 2, "unknown output 'ttr'"},
             Mistake{"bake hair.chiang --phi 0:180:60000 --theta-i 0:9:60000 --theta-o 0:9:60000 -o old.exr", 2,
                     "the limit is 4294967296"},
             Mistake{"bake hair.chiang --phi 0:180:2 --theta-i 0:9:60000 --theta-o 0:9:600 -o old.exr", 2,
                     "the limit is 1048576"},
             Mistake{"bake hair.chiang --atlas 65 -o old.exr", 2, "the number of slices, 64"},
             Mistake{"bake hair.chiang --tolerance nan -o old.exr", 2, "tolerance is nan"},
             Mistake{"bake hair.chiang --threads 0 -o old.exr", 2, "threads is 0"},
             Mistake{"bake hair.chiang --precision double -o old.exr", 2, "half or float"},
             Mistake{"bake hair.chiang -o old.json", 2, "must end in one of .exr"},
             Mistake{"bake hair.chiang", 2, "--output is required"},
             Mistake{"bake hair.chiang -o missing/n.exr", 1, "cannot write missing/n.exr: No such file"},
             Mistake{"bake hair.chiang --device gpu -o old.exr", 1, "no GPU can be used"},
             Mistake{"bake hair.eta-prime --theta 0:90:8 -o old.exr", 1, "--precision float"},
             Mistake{"fit karis.d-tt --device gpu -o old.json", 1, "no GPU can be used"},
             Mistake{"fit karis.d-tt --max-iterations 1 -o old.json", 1, "did not converge"},
             Mistake{"fit karis.d-tt --free c -o old.json", 2, "unknown constant 'c'"},
             Mistake{"fit karis.d-tt -o old.exr/fit.json", 1, "cannot write"},
             Mistake{"fit hair.albedo -o old.json", 2, "no constants"},
             Mistake{"compare hair.karis -o old.json/report", 1, "cannot write"},
             Mistake{"compare hair.karis --beta-n 0:1 -o report", 2, "beta_n is 0:1"},
             Mistake{"compare hair.karis --eta 1 --outputs r -o report", 2, "is zero"},
             Mistake{"compare old.exr -o report", 2, "old.exr"},
             Mistake{"compare gone.json", 2, "cannot read gone.json"},
             Mistake{"eval hair.chiang --rows old.json --phi 3 -o old.json", 2, "phi is given twice"},
             Mistake{"eval hair.chiang --rows old.json -o old.json", 2, "line 3"},
             Mistake{"eval hair.chiang extra", 2, "'extra' was not expected"},
             Mistake{"eval hair.chiang >/dev/full", 1, "No space left"},
             Mistake{"eval hair.chiang --phi", 2, "--phi needs a value"},
             Mistake{"eval blonde", 2, "--material blonde"},
             Mistake{"bakes", 2, "did you mean bake?"},
             Mistake{"", 2, "name a command"},
         }) {
        SCOPED_TRACE(mistake.command);
        writeFile("old.exr", "old");
        writeFile("old.json", "phi\n1\nx\n");
        const Result result = shell(std::string("CUDA_VISIBLE_DEVICES= kerato ") + mistake.command);
        EXPECT_EQ(result.status, mistake.status);
        EXPECT_THAT(result.err, HasSubstr(mistake.message));
        EXPECT_EQ(result.err.find('\n'), result.err.size() - 1);
        EXPECT_THAT(filesIn(), ElementsAre("old.exr", "old.json"));
        EXPECT_EQ(readFile("old.exr") + readFile("old.json"), "oldphi\n1\nx\n");
    }
}

TEST(Command, AWriteThatFailsHalfwayLeavesTheOldFile) {
    for (const std::string file : {"old.exr", "old.ktx2", "old.dds", "old.png"}) {
        const ScratchFolder scratch;
        writeFile(file, "old");
        const Result result = shell("ulimit -f 100; kerato bake hair.azimuthal -o " + file);
        EXPECT_EQ(result.status, 1);
        EXPECT_EQ(result.err, "kerato: cannot write " + file + ": File too large\n");
        EXPECT_THAT(filesIn(), ElementsAre(file));
        EXPECT_EQ(readFile(file), "old");
    }
}

TEST(Command, BeingStoppedLeavesTheOldFile) {
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        const ScratchFolder scratch;
        writeFile("old.exr", "old");
        // A shell has its background jobs ignore Ctrl-C.
        const Result result = shell(fmt::format(
            "env --default-signal kerato bake hair.azimuthal --device cpu --theta 0:90:4000 --beta-n 0.02:0.03:4000 "
            "-o old.exr & until ls .kerato-* || ! kill -0 $!; do sleep 0.01; done; kill -{} $!; wait $!",
            signal));
        EXPECT_EQ(result.status, 128 + signal);
        EXPECT_EQ(readFile("old.exr"), "old");
        EXPECT_EQ(filesIn().size(), signal == SIGKILL ? 2 : 1);
    }
}

TEST(Command, PlotsMeasurementsThatAreAllEqual) {
    const ScratchFolder scratch;
    writeFile("flat.csv", "phi,total\n0,0.1\n40,0.1\n80,0.1\n");
    outputOf("kerato compare hair.karis --against flat.csv -o report");
    EXPECT_THAT(readFile("report/residuals.csv"), HasSubstr("measured"));
}

TEST(Command, SaysWhenGnuplotIsMissing) {
    const ScratchFolder scratch;
    const Result result = shell("PATH='" KERATO_BINARY_DIR "' kerato compare karis.d-tt -o report");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("need gnuplot"));
    EXPECT_THAT(filesIn(), ::testing::IsEmpty());
}

}  // namespace
}  // namespace kerato::test

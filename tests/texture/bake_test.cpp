// Textures are read back with OpenEXR itself, so that the layout is held to the documented one.
#include "texture/bake.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <numeric>

#include "fitting/errors.h"
#include "model/text.h"
#include "tests/support/shell.h"
#include "texture/smallest_table.h"
#include "texture/table_model.h"

namespace kerato::test {
namespace {

struct Image {
    Image(const std::string& path, const char* channel) {
        Imf::InputFile file(path.c_str());
        const Imath::Box2i window = file.header().dataWindow();
        width = window.max.x + 1;
        height = window.max.y + 1;
        isHalf = file.header().channels()[channel].type == Imf::HALF;
        texels.resize(width * height);
        Imf::FrameBuffer frame;
        frame.insert(channel, Imf::Slice::Make(Imf::FLOAT, texels.data(), window));
        file.setFrameBuffer(frame);
        file.readPixels(0, window.max.y);
    }

    std::size_t width, height;
    bool isHalf;
    std::vector<float> texels;
};

void bake(const std::string& model, const std::string& inputs, const BakeOptions& options = {},
          Device& device = cpu()) {
    OutputFiles files;
    kerato::bake(device, describeTable(findModel(model), {settings(inputs)}, options, ImageFormat::exr), files, "t.exr",
                 options.compression);
    files.commit();
}

auto near(const std::vector<double>& expected, double tolerance) {
    return ::testing::Pointwise(::testing::DoubleNear(tolerance), expected);
}

std::vector<double> lookUp(const std::string& inputs, const std::string& output, const std::string& path = "t.exr") {
    const Model table = loadTableModel(path);
    return valuesOf(cpu(), Precision::reference, table, samplesOf(table, inputs), output);
}

double errorOfTable(const std::string& model, const std::string& inputs) {
    bake(model, inputs, {.type = TexelType::single});
    const Comparison comparison = Comparison::of({loadTableModel("t.exr")}, std::nullopt, {});
    return measureErrors(cpu(), comparison, resolveLights(cpu(), comparison)).front().overall.misplacedLight;
}

using Baking = DeviceTest;
KERATO_ON_EVERY_DEVICE(Baking);

TEST_P(Baking, StacksFourAxesDownwardWithTheLobesAsChannels) {
    const ScratchFolder scratch;
    const std::string inputs = "phi 0:180:19 theta 0:80:5 beta_n 0.2:0.6:3 sigma_a 0:1:2";
    bake("hair.azimuthal", inputs, {.type = TexelType::single}, device());
    EXPECT_THAT(filesIn(), ElementsAre("t.exr", "t.exr.json"));
    for (const auto& [channel, lobe] : {std::pair{"R", "r"}, {"G", "tt"}, {"B", "trt"}, {"A", "residual"}}) {
        const Image image("t.exr", channel);
        EXPECT_EQ(image.width, 19);
        EXPECT_THAT(image.texels, near(eval("hair.azimuthal", inputs, lobe), 5e-5)) << lobe;
    }
}

TEST_P(Baking, ALargeAtlasIsCutIntoStripsWithoutSeams) {
    const ScratchFolder scratch;
    const std::string inputs = "theta_i -90:90:301 theta_o -90:90:257 beta_m 0.3:1:5 tilt -5:5:3";
    const std::vector<double> exact = eval("hair.longitudinal", inputs, "trt");
    for (const std::size_t columns : {1, 4, 11}) {
        bake("hair.longitudinal", inputs, {.type = TexelType::single, .atlasColumns = columns}, device());
        const Image image("t.exr", "B");
        ASSERT_EQ(image.width, 301 * columns);
        ASSERT_EQ(image.height, 257 * ((15 + columns - 1) / columns));
        for (std::size_t i = 0; i < image.texels.size(); ++i) {
            const std::size_t x = i % image.width, y = i / image.width, slice = y / 257 * columns + x / 301;
            ASSERT_NEAR(image.texels[i], slice < 15 ? exact[x % 301 + 301 * (y % 257 + 257 * slice)] : 0, 1e-5)
                << x << " " << y;
        }
    }
}

TEST(Bake, WritesHalfByDefaultAndTheOutputsInTheOrderAsked) {
    const ScratchFolder scratch;
    bake("hair.albedo", "theta 0:60:2 sigma_a 0", {.outputs = {"total", "r"}});
    EXPECT_TRUE(Image("t.exr", "R").isHalf);
    EXPECT_THAT(Image("t.exr", "R").texels, ElementsAre(1, 1));
    EXPECT_NEAR(Image("t.exr", "G").texels[0], 0.074955, 4e-5);
}

TEST(Bake, RgbOutputsOrMoreThanFourMakeAFileEach) {
    const ScratchFolder scratch;
    bake("hair.albedo", "sigma_a 0.1,0.5,2", {.outputs = {"tt", "trt"}});
    EXPECT_THAT(filesIn(), ElementsAre("t.trt.exr", "t.trt.exr.json", "t.tt.exr", "t.tt.exr.json"));
    EXPECT_THAT(Image("t.tt.exr", "G").texels, near(eval("hair.albedo", "theta 0:90:64 sigma_a 0.5", "tt"), 2e-4));
    EXPECT_THAT(lookUp("theta 0", "tt", "t.tt.exr"), near(eval("hair.albedo", "sigma_a 0.1,0.5,2", "tt"), 3e-4));
    const BakeOptions five{.outputs = {"r", "tt", "trt", "residual", "total"}};
    EXPECT_EQ(describeTable(findModel("hair.albedo"), {}, five, ImageFormat::exr).byFile().size(), 5);
}

TEST(Bake, CompressionIsLosslessAndRepeatable) {
    const ScratchFolder scratch;
    bake("hair.distribution", "");
    const Image plain("t.exr", "B");
    for (const Compression compression : {Compression::zip, Compression::piz}) {
        bake("hair.distribution", "", {.compression = compression});
        const std::string bytes = readFile("t.exr");
        EXPECT_EQ(Image("t.exr", "B").texels, plain.texels);
        bake("hair.distribution", "", {.compression = compression});
        EXPECT_TRUE(readFile("t.exr") == bytes);
    }
}

TEST(Bake, RefusesWhatAHalfCannotHoldAndKeepsTheOldFile) {
    const ScratchFolder scratch;
    writeFile("t.exr", "old");
    const auto overflow = [] { bake("hair.eta-prime", "theta 0:90:4"); };
    EXPECT_THAT(overflow, ::testing::ThrowsMessage<std::runtime_error>(
                              AllOf(HasSubstr("at theta 90"), HasSubstr("--precision float"))));
    EXPECT_THAT(filesIn(), ElementsAre("t.exr"));
    EXPECT_EQ(readFile("t.exr"), "old");
}

TEST(TableModel, InterpolatesBetweenTexelsAndEndsOnTheLast) {
    const ScratchFolder scratch;
    const std::string axes = "theta_i 30:-30:4 theta_o -20:20:3 beta_m 0.3:0.7:3 tilt 0:4:2";
    bake("hair.longitudinal", axes, {.type = TexelType::single, .atlasColumns = 4});
    EXPECT_THAT(lookUp(axes, "tt"), near(eval("hair.longitudinal", axes, "tt"), 1e-5));

    const std::vector<double> corners =
        eval("hair.longitudinal", "theta_i -10:-30:2 theta_o 0:20:2 beta_m 0.5:0.7:2 tilt 0:4:2", "tt");
    EXPECT_NEAR(lookUp("theta_i -20 theta_o 10 beta_m 0.6 tilt 2", "tt")[0],
                std::accumulate(corners.begin(), corners.end(), 0.0) / 16, 1e-6);
}

TEST(TableModel, RefusesWhatItWasNotBakedFor) {
    const ScratchFolder scratch;
    bake("hair.albedo", "theta 0:60:4 sigma_a 0:1:4 eta 1.4");
    EXPECT_THAT(refusalOf([] { lookUp("theta 70", "tt"); }), HasSubstr("from 0 to 60"));
    EXPECT_THAT(refusalOf([] { lookUp("eta 1.5", "tt"); }), HasSubstr("holds eta at 1.4"));
    EXPECT_THAT(refusalOf([] { lookUp("eumelanin 8", "tt"); }), HasSubstr("covers only 0 to 1"));
    EXPECT_THAT(refusalOf([] { lookUp("h 0", "tt"); }), HasSubstr("not an input"));
    EXPECT_EQ(lookUp("eumelanin 0.3 eta 1.4", "tt").size(), 3);
}

TEST(TableModel, ItsErrorFallsAsTheSquareOfTheTexelSize) {
    const ScratchFolder scratch;
    const auto error = [](const char* axes) {
        return errorOfTable("hair.azimuthal", std::string("beta_n 0.45 color 0.3 ") + axes);
    };
    EXPECT_NEAR(error("phi 0:180:17 theta 0:60:9") / error("phi 0:180:33 theta 0:60:17"), 4, 0.3);
}

TEST(TableModel, ItsErrorIsNotHiddenBySamplesThatFallOnItsTexels) {
    const ScratchFolder scratch;
    const auto error = [](const char* axes) {
        return errorOfTable("hair.azimuthal", std::string("beta_n 0.2 ") + axes);
    };
    for (const char* aligned : {"phi 0:180:513", "phi 0:180:257"})
        EXPECT_GT(error(aligned), 0.8 * error("phi 0:180:520")) << aligned;
}

TEST(TableModel, EveryFormatGivesTheSameValues) {
    const ScratchFolder scratch;
    const std::string axes = "--theta -80:80:5 --sigma-a 0:2:4 --tilt -9:9:3 --outputs tangent,constant,normal_normal";
    const std::string inputs = "theta -80:80:5 sigma_a 0:2:4 tilt -9:9:3";
    for (const auto& [file, tolerance] : {std::pair{"t.ktx2", 5e-4},
                                          {"t.dds --precision float", 1e-5},
                                          {"t.KTX2 --atlas 2", 5e-4},
                                          {"t.png", 3e-5},
                                          {"t.png --precision 8", 4e-3}}) {
        outputOf("kerato bake hair.ambient " + axes + " -o " + file);
        const std::string path(split(file, ' ').front());
        for (const char* output : {"tangent", "constant", "normal_normal"})
            EXPECT_THAT(lookUp(inputs, output, path), near(eval("hair.ambient", inputs, output), tolerance)) << file;
    }
}

TEST(SmallestTable, MeetsTheErrorAndNoAxisCanLoseATexel) {
    const ScratchFolder scratch;
    const TableDescription table =
        describeTable(findModel("hair.azimuthal"), {settings("phi 0:180:2 theta 0:80:2")}, {}, ImageFormat::exr);
    const SizedTable sized = smallestTable(cpu(), table, 0.005);
    const auto errorAt = [&](std::uint32_t fewerPhi, std::uint32_t fewerTheta) {
        bake("hair.azimuthal", fmt::format("phi 0:180:{} theta 0:80:{}", sized.description.axes[0].count - fewerPhi,
                                           sized.description.axes[1].count - fewerTheta));
        return errorsOf(cpu(), loadTableModel("t.exr")).overall.misplacedLight;
    };
    EXPECT_LE(errorAt(0, 0), 0.005);
    EXPECT_GT(errorAt(1, 0), 0.005);
    EXPECT_GT(errorAt(0, 1), 0.005);
}

TEST(SmallestTable, SaysWhenRoundingIsTheLimitAndWritesNothing) {
    const ScratchFolder scratch;
    const Result result = shell("kerato bake hair.albedo --theta 0:80 --max-error 1e-4 --precision 8 -o t.png");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("finer --precision"));
    EXPECT_THAT(filesIn(), Not(::testing::Contains(HasSubstr("t.png"))));
}

TEST(TableModel, ADamagedFileIsRefused) {
    const ScratchFolder scratch;
    bake("hair.albedo", "");
    const std::string whole = readFile("t.exr");
    for (const std::size_t length : {std::size_t{0}, std::size_t{100}, whole.size() / 2, whole.size() - 1}) {
        writeFile("t.exr", whole.substr(0, length));
        EXPECT_THAT(refusalOf([] { loadTableModel("t.exr"); }), HasSubstr("t.exr")) << length;
    }
}

}  // namespace
}  // namespace kerato::test

#include "scene/scene.h"

#include "scene/sheet.h"
#include "tests/support/shell.h"

namespace kerato::test {
namespace {

using scene::Rendering;
using scene::Stage;

std::vector<Rendering> draw(Device& device, const std::vector<std::string>& names, const std::string& inputs,
                            const Stage& stage) {
    std::vector<Model> models;
    for (const std::string& name : names) models.push_back(findModel(name));
    return render(device, *scene::sceneFor(models.front()), models, {settings(inputs)}, stage);
}

double at(const Rendering& picture, std::size_t x, std::size_t y, int channel = 0) {
    return picture.pixels[3 * (y * picture.width + x) + channel];
}

using Pictures = DeviceTest;
KERATO_ON_EVERY_DEVICE(Pictures);

TEST_P(Pictures, APixelOfASingleStrandIsWhatEvalGives) {
    // The strand hangs down, so what is above it lies toward its root.
    const Stage stage{
        .width = 64, .height = 64, .lights = {{{130, -25}, {2, 3, 4}}}, .camera = {-20, 15}, .strands = 1, .curl = 0};
    const std::string material = "sigma_a 0.2,0.5,1 beta_m 0.25";
    const std::vector<std::string> models{"hair.chiang", "hair.deon", "hair.lut", "hair.karis"};
    const std::vector<Rendering> pictures = draw(device(), models, material, stage);
    for (std::size_t m = 0; m < models.size(); ++m) {
        const std::vector<double> exact = eval(models[m], material + " theta_i 25 theta_o -15 phi 150", "total");
        for (int c = 0; c < 3; ++c)
            EXPECT_NEAR(at(pictures[m], 32, 30, c), (2 + c) * exact[c], 1e-3 * exact[c]) << models[m];
    }
    EXPECT_EQ(at(pictures[0], 5, 30), scene::backdrop);
}

TEST_P(Pictures, TheTableIsTenTimesCloserToTheExactHairThanKarisIs) {
    Stage stage = scene::findScene("hair").stage;
    stage.width = stage.height = 128;
    stage.strands = 1000;
    const std::vector<Rendering> pictures = draw(device(), {"hair.chiang", "hair.lut", "hair.karis"}, "", stage);
    EXPECT_GT(differenceOf(pictures[2], pictures[0]), 0.05);
    EXPECT_LT(10 * differenceOf(pictures[1], pictures[0]), differenceOf(pictures[2], pictures[0]));
}

TEST_P(Pictures, TheMiddleOfASphereIsWhatEvalGives) {
    const Stage stage{.width = 65, .height = 65, .lights = {{{30, 0}, {2, 2, 2}}}, .antialias = 1};
    const double exact = one("surface.ggx", "theta_i 30 theta_o 0 roughness 0.6", "total");
    EXPECT_NEAR(at(draw(device(), {"surface.ggx"}, "roughness 0.6", stage)[0], 32, 32), 2 * exact, 1e-4 * exact);
}

TEST_P(Pictures, TheCausticFallsOppositeTheLight) {
    const Stage stage{.width = 116, .height = 116, .lights = {{{-80, 0}, {1, 1, 1}}}, .antialias = 1};
    for (const Rendering& picture : draw(device(), {"eye.caustic", "eye.caustic-fast", "eye.material"}, "", stage)) {
        double near = 0, far = 0;
        for (std::size_t y = 50; y < 66; ++y)
            for (std::size_t x = 12; x < 19; ++x) near += at(picture, 57 - x, y), far += at(picture, 58 + x, y);
        EXPECT_GT(far, 1.5 * near);
    }
}

TEST(Scenes, WhiteThingsVanishInAWhiteFurnace) {
    const Stage stage{.width = 33, .height = 33, .ambient = {1, 1, 1}, .strands = 1, .curl = 0};
    EXPECT_NEAR(at(draw(cpu(), {"hair.chiang"}, "sigma_a 0", stage)[0], 16, 16), 1, 2e-3);
    EXPECT_NEAR(at(draw(cpu(), {"surface.lambert"}, "kd 1", stage)[0], 8, 12), 1, 2e-3);
}

TEST(Scenes, AStrandCoversAsMuchOfItsPixelsAsItIsWide) {
    for (const double zoom : {0.13, 0.3, 1.0}) {
        const Rendering picture =
            draw(cpu(), {"hair.fast"}, "", {.width = 31, .height = 40, .zoom = zoom, .strands = 1, .curl = 0})[0];
        double covered = 0;
        for (std::size_t x = 0; x < picture.width; ++x) covered += 1 - at(picture, x, 20) / scene::backdrop;
        EXPECT_NEAR(covered, 0.125 * 20 * zoom, 1e-4);
    }
}

TEST(Scenes, ALockShadowsItself) {
    const auto middleOf = [](std::size_t strands) {
        const Stage stage{.width = 64, .height = 64, .lights = {{{180, 0}, {1, 1, 1}}}, .strands = strands, .curl = 0};
        return at(draw(cpu(), {"hair.fast"}, "sigma_a 1", stage)[0], 32, 32);
    };
    EXPECT_LT(middleOf(2000), 0.02 * middleOf(1));
}

TEST(Scenes, FromTheSideThePupilLiesWhereTheEntrancePupilDoes) {
    // Near the axis the pupil appears 3.042 mm behind the apex.
    const Stage stage{.width = 400, .height = 400, .ambient = {1, 1, 1}, .gaze = {10, 0}, .antialias = 1};
    const Rendering picture = draw(cpu(), {"eye.refraction"}, "iris_color 1", stage)[0];
    double sum = 0, count = 0;
    for (std::size_t x = 170; x < 280; ++x)
        if (at(picture, x, 200) < 0.1) sum += static_cast<double>(x) + 0.5, ++count;
    const double apex =
        std::sqrt(sqr(12) - sqr(5.8)) - one("eye.surface", fmt::format("u {}", 0.5 + 5.8 / 24), "height");
    EXPECT_NEAR((sum / count - 200) * 1.16 * 12 / 200, (apex - 3.042) * sinDegrees(10), 0.05);
}

TEST(Render, LaysModelsOverTheirDifferencesAndRepeatsItself) {
    const ScratchFolder scratch;
    const std::string command = "kerato render hair --model hair.chiang hair.karis --size 40x60 --strands 300 ";
    outputOf(command + "-o a.exr && " + command + "--threads 1 -o b.exr && " + command + "-o a.png");
    EXPECT_TRUE(readFile("a.exr") == readFile("b.exr"));
    EXPECT_EQ(ImageFile("a.png").header().transfer, Transfer::srgb);
    ImageFile file("a.exr");
    ASSERT_EQ(file.header().width, 80);
    ASSERT_EQ(file.header().height, 120);
    Rendering sheet(80, 120, 0);
    sheet.pixels = file.texels();
    EXPECT_NE(at(sheet, 60, 90), 0);
    EXPECT_FLOAT_EQ(at(sheet, 60, 90), at(sheet, 60, 30) - at(sheet, 20, 30));
}

TEST(Render, RefusesWhatItCannotDrawByName) {
    const ScratchFolder scratch;
    for (const auto& [words, message] : {std::pair{"hare", "did you mean hair?"},
                                         {"hair --model surface.ggx", "use `render sphere`"},
                                         {"hair --model hair.azimuthal", "a whole fiber"},
                                         {"hair --theta-i 3", "comes from the scene"},
                                         {"hair --beta-m 0.2:0.4", "one value"},
                                         {"sphere --beta-m 0.2", "not an input"},
                                         {"eye --light 10", "AZIMUTH,ELEVATION"},
                                         {"eye --camera 0,100", "from -90 to 90"},
                                         {"hair --size 5000", "4096"},
                                         {"hair --size 4096 --antialias 3", "the limit is"},
                                         {"hair --gaze 1,1", "for the eye"}}) {
        const Result result = shell(std::string("kerato render ") + words + " -o a.png");
        EXPECT_EQ(result.status, 2) << words;
        EXPECT_THAT(result.err, HasSubstr(message));
    }
    EXPECT_FALSE(std::filesystem::exists("a.png"));
}

TEST(Render, GivesEveryModelTheMaterialThatAFitOrATableWasMadeFor) {
    const ScratchFolder scratch;
    const std::string axes = " --theta-i -90:90:16 --theta-o -90:90:16 --phi 0:180:16 ";
    outputOf("kerato fit hair.karis --material blonde -o blonde.json && kerato bake hair.chiang" + axes +
             "--material red --outputs total -o red.exr && kerato bake hair.chiang" + axes +
             "--material red -o lobe.exr");
    const auto drawn = [](const std::string& words) {
        outputOf("kerato render hair --size 24 --strands 50 -o a.exr " + words);
        return readFile("a.exr");
    };
    EXPECT_TRUE(drawn("--model hair.chiang blonde.json") == drawn("--model hair.chiang blonde.json --material blonde"));
    EXPECT_TRUE(drawn("--model hair.chiang red.exr") == drawn("--model hair.chiang red.exr --material red"));
    EXPECT_TRUE(drawn("--material game-eye") == drawn("--material brown"));
    EXPECT_THAT(shell("kerato render eye --size 8 --material red -o a.png").err,
                HasSubstr("takes nothing that red sets"));
    EXPECT_THAT(shell("kerato render hair --model lobe.r.exr -o a.png").err, HasSubstr("every lobe or the total"));
}

TEST(Render, MirrorsALightBehindTheEyeballsRimWhereASphereDoes) {
    const ScratchFolder scratch;
    outputOf(
        "kerato render eye --model eye.material --size 101 --camera 130,0 --light 130,0 --gaze 0,0 "
        "--flatten-normal 1 -o a.exr");
    Rendering picture(101, 101, 0);
    picture.pixels = ImageFile("a.exr").texels();
    for (const auto& [x, y] : {std::pair{40, 50}, {60, 50}, {50, 40}})
        EXPECT_GT(at(picture, 50, 50), 3 * at(picture, x, y));
}

TEST(Render, IsInTheReport) {
    const ScratchFolder scratch;
    outputOf("kerato compare surface.ggx-fast -o report");
    EXPECT_THAT(readFile("report/index.html"), HasSubstr("From the left: surface.ggx, surface.ggx-fast"));
    EXPECT_EQ(ImageFile("report/render.png").header().width, 960);
}

}  // namespace
}  // namespace kerato::test

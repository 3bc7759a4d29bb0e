#include <chrono>
#include <iostream>

#include "cli/commands.h"
#include "model/error.h"
#include "model/named.h"
#include "model/text.h"
#include "report/report.h"
#include "report/tables.h"
#include "scene/scene.h"
#include "scene/sheet.h"

namespace kerato::cli {
namespace {

using namespace scene;

std::vector<double> numbersIn(const std::string& name, const std::string& text, char separator,
                              std::initializer_list<std::size_t> counts, std::string_view form) {
    std::vector<double> numbers;
    const std::vector<std::string_view> pieces = split(text, separator);
    for (const std::string_view piece : pieces)
        if (const auto number = parseNumber(piece)) numbers.push_back(*number);
    if (numbers.size() != pieces.size() || std::find(counts.begin(), counts.end(), numbers.size()) == counts.end())
        throw InputError("{} is {}, but must be {}", name, text, form);
    return numbers;
}

/// One number or three.
Rgb colorOf(std::span<const double> numbers) {
    return {numbers.front(), numbers[numbers.size() / 2], numbers.back()};
}

Bearing bearingIn(const std::string& name, const std::string& text) {
    const std::vector<double> numbers = numbersIn(name, text, ',', {2}, "AZIMUTH,ELEVATION in degrees");
    return {numbers[0], numbers[1]};
}

Stage stageOf(const RenderArguments& arguments, const Scene& scene) {
    Stage stage = scene.stage;
    if (arguments.size) {
        const std::string text = lowerCase(*arguments.size);
        const std::vector<double> sides = numbersIn("size", text, 'x', {1, 2}, "N or WIDTHxHEIGHT");
        for (const double side : sides)
            if (!(side >= 1 && side <= maxPictureSide) || side != std::floor(side))
                throw InputError("size is {}, but a side is a whole number from 1 to {}", text, maxPictureSide);
        stage.width = static_cast<std::size_t>(sides.front());
        stage.height = static_cast<std::size_t>(sides.back());
    }
    if (!arguments.lights.empty()) stage.lights.clear();
    for (const std::string& text : arguments.lights) {
        const std::vector<double> numbers =
            numbersIn("light", text, ',', {2, 3, 5}, "AZIMUTH,ELEVATION, and then any irradiance as X or R,G,B");
        stage.lights.push_back(
            {{numbers[0], numbers[1]},
             numbers.size() > 2 ? colorOf(std::span(numbers).subspan(2)) : scene.stage.lights.front().irradiance});
    }
    if (arguments.ambient) stage.ambient = colorOf(numbersIn("ambient", *arguments.ambient, ',', {1, 3}, "X or R,G,B"));
    if (arguments.camera) stage.camera = bearingIn("camera", *arguments.camera);
    if (arguments.gaze) stage.gaze = bearingIn("gaze", *arguments.gaze);
    if (arguments.gaze && scene.name != "eye") throw InputError("--gaze is for the eye");
    if ((arguments.strands || arguments.curl) && scene.name != "hair")
        throw InputError("--strands and --curl are for hair");
    stage.zoom = arguments.zoom;
    stage.antialias = arguments.antialias;
    stage.strands = arguments.strands.value_or(stage.strands);
    stage.curl = arguments.curl.value_or(stage.curl);
    return stage;
}

}  // namespace

int runRender(const RenderArguments& arguments) {
    const Scene& scene = findScene(lowerCase(arguments.scene));
    const std::optional<ImageFormat> format = imageFormatOf(arguments.path);
    if (format != ImageFormat::png && format != ImageFormat::exr)
        throw InputError("the picture is {}, but its name must end in .png or .exr", arguments.path);
    if (!(arguments.exposure > 0 && arguments.exposure <= 1e6))
        throw InputError("exposure is {}, but must be a factor above 0, up to 1e6", arguments.exposure);
    const std::vector<Model> models =
        loadModels(arguments.models.empty() ? std::vector{scene.exactModel} : arguments.models, maxComparedModels);
    const Stage stage = stageOf(arguments, scene);
    const Request request = arguments.requestFor(models, scene.ownInputs);

    // Most of a picture's work is the host's, so a GPU seldom makes up for its start.
    const auto device = makeDevice(arguments.device, 0);
    const auto start = std::chrono::steady_clock::now();
    const std::vector<Rendering> pictures = render(*device, scene, models, request, stage);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

    OutputFiles files;
    if (format == ImageFormat::png)
        files.write(arguments.path, Sheet(pictures).png(arguments.exposure));
    else
        Sheet(pictures).writeExr(files, arguments.path, arguments.exposure);
    files.commit();

    std::cout << fmt::format("{}: {}, {} x {}; {:.2g} s on the {}\n", arguments.path, fmt::join(namesOf(models), ", "),
                             stage.width, stage.height, seconds.count(), device->description());
    for (std::size_t m = 1; m < models.size(); ++m)
        std::cout << fmt::format("  {} differs from {} by {}\n", models[m].name, models.front().name,
                                 percent(differenceOf(pictures[m], pictures.front())));
    return 0;
}

}  // namespace kerato::cli

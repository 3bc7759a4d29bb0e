#include "scene/scene.h"

#include <algorithm>

#include "model/error.h"
#include "model/named.h"

namespace kerato::scene {
namespace {

void checkRange(std::string_view name, double value, double low, double high) {
    if (!(value >= low && value <= high))
        throw InputError("{} is {}, but must be from {} to {}", name, value, low, high);
}

void checkBearing(const std::string& whose, const Bearing& bearing) {
    checkRange(whose + " azimuth", bearing.azimuth, -360, 360);
    checkRange(whose + " elevation", bearing.elevation, -90, 90);
}

void check(const Stage& stage, std::size_t models) {
    constexpr double brightest = 1e6, mostSamples = 1 << 26;
    for (const std::size_t side : {stage.width, stage.height})
        checkRange("a side of the picture", static_cast<double>(side), 1, maxPictureSide);
    if (stage.lights.size() > maxLights)
        throw InputError("{} lights are given, but the limit is {}", stage.lights.size(), maxLights);
    for (const Light& light : stage.lights) {
        checkBearing("a light's", light.bearing);
        for (const double channel : light.irradiance) checkRange("a light's irradiance", channel, 0, brightest);
    }
    for (const double channel : stage.ambient) checkRange("ambient", channel, 0, brightest);
    checkBearing("the camera's", stage.camera);
    checkBearing("the gaze's", stage.gaze);
    checkRange("zoom", stage.zoom, 0.1, 20);
    checkRange("curl", stage.curl, 0, 2);
    checkRange("strands", static_cast<double>(stage.strands), 1, maxStrands);
    checkRange("antialias", static_cast<double>(*stage.antialias), 1, 8);
    if (const auto samples = static_cast<double>(stage.width * stage.height * sqr(*stage.antialias) * models);
        samples > mostSamples)
        throw InputError("the pictures would have {:.0f} samples, but the limit is {:.0f}; give a smaller --size",
                         samples, mostSamples);
}

void check(const Scene& scene, const Model& model) {
    const Scene* other = sceneFor(model);
    if (other == &scene) return;
    std::string advice = model.baked ? "; a table needs every direction as an axis, and every lobe or the total" : "";
    if (other != nullptr) advice = "; use `render " + other->name + '`';
    throw InputError("the {} takes {}, which {} is not{}", scene.name, scene.draws, model.name, advice);
}

Rendering shrunk(const Rendering& fine, std::size_t factor) {
    Rendering coarse(fine.width / factor, fine.height / factor, 0);
    const float weight = 1.0f / static_cast<float>(sqr(factor));
    for (std::size_t y = 0; y < fine.height; ++y)
        for (std::size_t i = 0; i < 3 * fine.width; ++i)
            coarse.pixels[3 * (y / factor * coarse.width + i / 3 / factor) + i % 3] +=
                weight * fine.pixels[3 * y * fine.width + i];
    return coarse;
}

}  // namespace

const std::vector<Scene>& allScenes() {
    static const std::vector<Scene> scenes{hairScene(), eyeScene(), sphereScene()};
    return scenes;
}

const Scene& findScene(std::string_view name) {
    return requireNamed(allScenes(), "scene", name);
}

const Scene* sceneFor(const Model& model) {
    for (const Scene& scene : allScenes())
        if (scene.takes(model)) return &scene;
    return nullptr;
}

Request withCommonMaterial(Request request, const Scene& scene, const std::vector<Model>& models) {
    for (const Model& model : models) {
        const Settings own = scene.takes(model) ? madeFor(model) : Settings();
        request.defaults.insert(request.defaults.begin(), own.begin(), own.end());
    }
    request.defaults.insert(request.defaults.begin(), scene.material.begin(), scene.material.end());
    return request;
}

void checkGiven(const Settings& given, const std::vector<Model>& models, std::vector<std::string> others) {
    for (const Model& model : models) {
        for (const Input& input : model.inputs) {
            const bool isDirection = input.isGeometry && input.name != "h" && input.name != "twist";
            if (!isDirection) others.push_back(input.name);
            if (isDirection && findNamed(given, input.name) != nullptr)
                throw InputError("{} comes from the scene; move the light or the camera", input.name);
        }
    }
    for (const Setting& setting : given) {
        if (std::find(others.begin(), others.end(), setting.name) == others.end())
            throw InputError("{} is not an input of {}; {}", setting.name, fmt::join(namesOf(models), " or "),
                             suggestion(setting.name, others));
        if (setting.as<Range>() != nullptr || setting.as<Axis>() != nullptr)
            throw InputError("{} is {}, but a picture takes one value", setting.name, toString(setting.value));
    }
}

std::vector<Rendering> render(Device& device, const Scene& scene, const std::vector<Model>& models,
                              const Request& request, const Stage& stage) {
    Stage fine = stage;
    const std::size_t factor = stage.antialias.value_or(
        std::clamp<std::size_t>((scene.finestHeight - 1) / std::max<std::size_t>(stage.height, 1) + 1, 1, 4));
    fine.antialias = factor;
    check(fine, models.size());
    for (const Model& model : models) check(scene, model);
    checkGiven(request.given, models, scene.ownInputs);
    fine.width *= factor;
    fine.height *= factor;
    std::vector<Rendering> pictures = scene.draw(device, models, withCommonMaterial(request, scene, models), fine);
    for (Rendering& picture : pictures)
        if (factor > 1) picture = shrunk(picture, factor);
    return pictures;
}

}  // namespace kerato::scene

#include "report/portrait.h"

#include <algorithm>

#include "model/error.h"
#include "report/tables.h"
#include "scene/scene.h"
#include "scene/sheet.h"

namespace kerato {

std::optional<Portrait> portraitOf(Device& device, const Comparison& comparison) {
    std::vector<Model> models{comparison.reference};
    for (const Candidate& candidate : comparison.candidates) models.push_back(candidate.model);
    const scene::Scene* scene = scene::sceneFor(models.front());
    if (scene == nullptr || !std::all_of(models.begin(), models.end(), scene->takes)) return std::nullopt;

    // A range stands at its input's default, or as near to that as it reaches. Only hair's color is left to the scene.
    Request request;
    for (Setting setting : comparison.inputs.settings()) {
        const Input& input = comparison.inputs.input(setting.name);
        const auto* range = setting.as<Range>();
        if (input.isGeometry || input.name == "light_radius" || (range != nullptr && input.quantity() == "sigma_a"))
            continue;
        if (range != nullptr) {
            const auto* usual = input.fallback ? std::get_if<double>(&*input.fallback) : nullptr;
            setting.value = usual != nullptr ? std::clamp(*usual, range->low, range->high) : input.within(*range, 0.5);
        }
        request.given.push_back(setting);
    }

    scene::Stage stage = scene->stage;
    stage.height = 480;
    stage.width = scene->name == "hair" ? 300 : 480;
    stage.strands /= 2;
    stage.antialias = 1;
    std::vector<scene::Rendering> pictures;
    try {
        pictures = render(device, *scene, models, request, stage);
    } catch (const InputError& error) {  // A table may not cover the scene's material, and the figures stand anyway.
        return Portrait{"", fmt::format("There is none: {}.", error.what())};
    }
    std::vector<std::string> labels{models.front().name};
    for (std::size_t m = 1; m < models.size(); ++m)
        labels.push_back(
            fmt::format("{} ({} off)", models[m].name, percent(differenceOf(pictures[m], pictures.front()))));
    return Portrait{scene::Sheet(pictures).png(1),
                    fmt::format("From the left: {}. Under each is its difference from the first, times {}.",
                                fmt::join(labels, ", "), scene::differenceGain)};
}

}  // namespace kerato

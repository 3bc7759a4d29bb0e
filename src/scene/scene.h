// Models as pictures.
//
//     const Scene& scene = findScene("hair");
//     const std::vector<Rendering> pictures =
//         render(*makeCpuDevice(), scene, {findModel("hair.chiang"), findModel("hair.fast")}, {}, scene.stage);
//
// A scene finds the points to shade and what shadows them, on the host and once for all its models. Each model is then
// evaluated at those points as any command evaluates it, on either device.
#pragma once

#include "model/resolve.h"
#include "scene/stage.h"

namespace kerato::scene {

struct Scene {
    std::string name;
    std::string exactModel;  ///< what it draws by default
    std::string draws;       ///< the kind of model that it takes, for a message
    bool (*takes)(const Model&);
    std::vector<Rendering> (*draw)(Device&, const std::vector<Model>&, const Request&, const Stage&);
    Stage stage;                           ///< by default
    Settings material{};                   ///< by default
    std::vector<std::string> ownInputs{};  ///< those that it takes whatever the models
    std::size_t finestHeight = 1;          ///< A lower picture needs several samples for a pixel.
};

const std::vector<Scene>& allScenes();

/// Throws an InputError that suggests the nearest name.
const Scene& findScene(std::string_view name);

/// The one that draws this model, or null.
const Scene* sceneFor(const Model& model);

/// A picture for each model. Throws an InputError for a model, an input or a stage that the scene cannot take.
std::vector<Rendering> render(Device& device, const Scene& scene, const std::vector<Model>& models,
                              const Request& request, const Stage& stage);

/// The request, with defaults that give all the models one material: what a fit or a table among them was made for, and
/// then the scene's own.
Request withCommonMaterial(Request request, const Scene& scene, const std::vector<Model>& models);

/// Throws an InputError unless each setting is one value, for one of the `others` or an input that is no direction.
void checkGiven(const Settings& given, const std::vector<Model>& models, std::vector<std::string> others);

Scene hairScene();
Scene eyeScene();
Scene sphereScene();

}  // namespace kerato::scene

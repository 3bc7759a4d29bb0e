#pragma once

#include "catalog/catalog.h"
#include "scene/scene.h"
#include "tests/bench/ratios.h"

namespace kerato::bench {

/// The exact model and two approximations at 1024², from nothing to the pictures in the host's memory.
inline void addRenders(const std::string& where, const std::shared_ptr<Device>& device) {
    const std::array<std::array<const char*, 4>, 3> comparisons{
        {{"hair", "hair.chiang", "hair.fast", "hair.karis"},
         {"eye", "eye.refraction", "eye.fast", "eye.parallax"},
         {"sphere", "surface.ggx", "surface.ggx-fast", "surface.blinn-phong"}}};
    for (const auto& names : comparisons) {
        time(fmt::format("render {}, {}", names[0], where), [=] {
            return [=, models = std::vector{findModel(names[1]), findModel(names[2]), findModel(names[3])}] {
                const scene::Scene& scene = scene::findScene(names[0]);
                render(*device, scene, models, {}, scene.stage);
            };
        });
    }
}

}  // namespace kerato::bench

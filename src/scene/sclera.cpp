#include "scene/sclera.h"

#include "catalog/catalog.h"
#include "files/material.h"
#include "scene/subject.h"

namespace kerato::scene {

Sclera::Sclera(Device& device, double radius) {
    constexpr std::size_t rings = 20, spokes = 12;
    constexpr double reach = 5;
    const Subject tissue(findModel("eye.tissue"), {{{"paths", 16384.0}}, loadMaterial("sclera").settings});
    Samples points;
    points.set("radius", Column::tabulate(0, rings, [](double i) { return reach * (i + 0.5) / rings; }));
    Job job(device, Precision::single);
    const std::vector<Subject::Colors> values = tissue.evaluate(job, points, {"reflectance", "profile"});
    const std::vector<double>& distances = points["radius"].values();

    for (int c = 0; c < 3; ++c) {
        albedo_[c] = values[0][c][0] - normalReflectance(tissue.material()["eta"].least());
        double total = 0;
        for (std::size_t ring = 0; ring < rings; ++ring) total += values[1][c][ring] * distances[ring];
        for (std::size_t ring = 0; ring < rings; ++ring) {
            const double share = albedo_[c] * values[1][c][ring] * distances[ring] / total / spokes;
            const Angle<double> bend = angleOf(distances[ring] / radius);
            for (std::size_t spoke = 0; spoke < spokes; ++spoke) {
                const double toward = bend.sin * std::cos(pi * (static_cast<double>(spoke) + 0.5) / spokes);
                for (std::size_t i = 0; i < exitance_.points.size(); ++i) {
                    const double cosine = 2 * exitance_.placeOf(i) - 1;
                    exitance_.points[i][c] +=
                        share * std::max(cosine * bend.cos + safeSqrt(1 - sqr(cosine)) * toward, 0.0);
                }
            }
        }
    }
}

}  // namespace kerato::scene

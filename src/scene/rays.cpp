#include "scene/rays.h"

#include <numeric>

#include "scene/subject.h"

namespace kerato::scene {

std::vector<Hit> castRays(const Stage& stage, const Basis& camera, double unit, const Intersect& intersect) {
    const double size = unit / stage.pixelsPerUnit(), left = -0.5 * static_cast<double>(stage.width),
                 top = 0.5 * static_cast<double>(stage.height);
    const auto at = [&](double x, double y) {
        return intersect(size * ((left + x) * camera.right + (top - y) * camera.up));
    };

    const std::size_t corners = stage.width + 1;
    std::vector<unsigned char> isInside(corners * (stage.height + 1));
#pragma omp parallel for schedule(dynamic, 8)
    for (std::size_t y = 0; y <= stage.height; ++y)
        for (std::size_t x = 0; x < corners; ++x)
            isInside[y * corners + x] = at(static_cast<double>(x), static_cast<double>(y)) ? 1 : 0;
    const auto cornersInside = [&](std::size_t x, std::size_t y) {
        const unsigned char* corner = &isInside[y * corners + x];
        return corner[0] + corner[1] + corner[corners] + corner[corners + 1];
    };

    std::vector<std::size_t> starts(stage.height + 1);
#pragma omp parallel for
    for (std::size_t y = 0; y < stage.height; ++y)
        for (std::size_t x = 0; x < stage.width; ++x) starts[y + 1] += cornersInside(x, y) > 0 ? 1 : 0;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    // A pixel on the outline has its coverage from a grid of rays, and is shaded where one of them hits.
    constexpr int fine = 6;
    std::vector<Hit> hits(starts.back());
#pragma omp parallel for schedule(dynamic, 8)
    for (std::size_t y = 0; y < stage.height; ++y) {
        for (std::size_t x = 0, next = starts[y]; x < stage.width; ++x) {
            if (cornersInside(x, y) == 0) continue;
            const int side = cornersInside(x, y) == 4 ? 1 : fine;
            Hit& hit = hits[next++] = {{{}, camera.forward}, static_cast<std::uint32_t>(y * stage.width + x), 0};
            for (int i = 0; i < sqr(side); ++i) {
                const int row = i / side;
                const auto point =
                    at(static_cast<double>(x) + (i % side + 0.5) / side, static_cast<double>(y) + (row + 0.5) / side);
                if (point) hit = {*point, hit.pixel, hit.coverage + 1.0f / static_cast<float>(sqr(side))};
            }
        }
    }
    return hits;
}

std::vector<std::span<const Hit>> inBatches(std::span<const Hit> hits) {
    std::vector<std::span<const Hit>> batches;
    for (std::size_t first = 0; first < hits.size(); first += pointsPerBatch)
        batches.push_back(hits.subspan(first, std::min(pointsPerBatch, hits.size() - first)));
    return batches;
}

std::optional<SurfacePoint> onSphere(const Vector3& center, double radius, const Vector3& through,
                                     const Vector3& view) {
    const Vector3 offset = through - center, across = offset - dot(offset, view) * view;
    const double heightSquared = sqr(radius) - dot(across, across);
    if (heightSquared <= 0) return std::nullopt;
    const Vector3 outward = across + std::sqrt(heightSquared) * view;
    return SurfacePoint{center + outward, (1 / radius) * outward};
}

void setPixel(Rendering& picture, const Hit& hit, int channel, double radiance) {
    picture.pixels[3 * std::size_t{hit.pixel} + channel] =
        static_cast<float>(hit.coverage * radiance + (1 - hit.coverage) * backdrop);
}

}  // namespace kerato::scene

#include "scene/strand_painter.h"

#include <algorithm>

namespace kerato::scene {
namespace {

constexpr int bandRows = 16;

/// Past this, what lies behind a pixel changes nothing that a half can hold.
constexpr float opaque = 1e-3f;

/// In pixels from the top left, with z toward the camera.
struct Projected {
    float x, y, z, halfWidth;
};

std::vector<Projected> project(const Lock& lock, const Stage& stage) {
    const Basis camera = Basis::toward(stage.camera);
    const double scale = stage.pixelsPerUnit();
    std::vector<Projected> points(lock.vertices.size());
#pragma omp parallel for
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto& [position, tangent, width] = lock.vertices[i];
        const Vector3 local = scale * camera.toLocal({position.x, position.y, position.z});
        points[i] = {static_cast<float>(0.5 * static_cast<double>(stage.width) + local.x),
                     static_cast<float>(0.5 * static_cast<double>(stage.height) - local.y), static_cast<float>(local.z),
                     static_cast<float>(0.5 * scale * width)};
    }
    return points;
}

/// The rows that one thread paints, and the segments that reach them, each with its distance.
struct Band {
    std::vector<std::pair<float, std::uint32_t>> segments;
    int top, bottom;
};

std::vector<Band> bandsOf(const std::vector<Projected>& points, int height) {
    std::vector<Band> bands;
    for (int top = 0; top < height; top += bandRows) bands.push_back({{}, top, std::min(top + bandRows, height)});
    const auto bandAt = [&](float y) { return static_cast<int>(std::floor(y / bandRows)); };
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        if (!Lock::continues(i)) continue;
        const Projected &a = points[i], &b = points[i + 1];
        const float margin = a.halfWidth + 0.5f;
        const int last = std::min(bandAt(std::max(a.y, b.y) + margin), static_cast<int>(bands.size()) - 1);
        for (int band = std::max(bandAt(std::min(a.y, b.y) - margin), 0); band <= last; ++band)
            bands[band].segments.emplace_back(-(a.z + b.z), i);
    }
    return bands;
}

/// Calls visit(x, y, along, coverage) at the pixels of a band whose centers lie beside the segment.
template <class Visit>
void forEachPixel(const Projected& a, const Projected& b, const Band& band, int width, Visit visit) {
    const float length = std::hypot(b.x - a.x, b.y - a.y);
    if (length < 1e-6f) return;
    const float alongX = (b.x - a.x) / length, alongY = (b.y - a.y) / length, reach = a.halfWidth + 0.5f;
    const int top = std::max(static_cast<int>(std::min(a.y, b.y) - reach), band.top);
    const int bottom = std::min(static_cast<int>(std::max(a.y, b.y) + reach) + 1, band.bottom);
    for (int y = top; y < bottom; ++y) {
        const float down = static_cast<float>(y) + 0.5f - a.y;
        float left = std::min(a.x, b.x) - reach, right = std::max(a.x, b.x) + reach;
        if (std::abs(alongY) > 0.01f) {
            const float center = a.x + down * alongX / alongY;
            left = std::max(left, center - reach / std::abs(alongY));
            right = std::min(right, center + reach / std::abs(alongY));
        }
        for (int x = static_cast<int>(std::max(left + 0.5f, 0.0f)); x < width && static_cast<float>(x) + 0.5f < right;
             ++x) {
            const float over = static_cast<float>(x) + 0.5f - a.x, along = (over * alongX + down * alongY) / length;
            const float off = over * alongY - down * alongX, half = std::lerp(a.halfWidth, b.halfWidth, along);
            const float coverage = std::min(off + half, 0.5f) - std::max(off - half, -0.5f);
            if (along >= 0 && along < 1 && coverage > 0) visit(x, y, along, coverage);
        }
    }
}

void paintBand(Band& band, const std::vector<Projected>& points, const std::vector<std::vector<float>>& colors,
               std::vector<Rendering>& pictures) {
    const auto width = static_cast<int>(pictures.front().width);
    std::vector<float> clear(static_cast<std::size_t>(width) * bandRows, 1);
    std::sort(band.segments.begin(), band.segments.end());
    for (const auto& segment : band.segments) {
        const std::size_t i = segment.second;
        forEachPixel(points[i], points[i + 1], band, width, [&](int x, int y, float along, float coverage) {
            float& left = clear[(y - band.top) * width + x];
            if (left == 0) return;
            const float share = left * (1 - coverage) < opaque ? left : left * coverage;
            left -= share;
            for (std::size_t m = 0; m < pictures.size(); ++m) {
                const float* color = &colors[m][3 * i];
                float* pixel = &pictures[m].pixels[3 * (static_cast<std::size_t>(y) * width + x)];
                for (int c = 0; c < 3; ++c)
                    pixel[c] += share * (color[c] + along * (color[3 + c] - color[c]) - backdrop);
            }
        });
    }
}

}  // namespace

std::vector<Rendering> paintStrands(const Lock& lock, const std::vector<std::vector<float>>& colors,
                                    const Stage& stage) {
    const std::vector<Projected> points = project(lock, stage);
    std::vector<Band> bands = bandsOf(points, static_cast<int>(stage.height));
    std::vector<Rendering> pictures;
    while (pictures.size() < colors.size()) pictures.emplace_back(stage.width, stage.height, backdrop);
#pragma omp parallel for schedule(dynamic)
    for (Band& band : bands) paintBand(band, points, colors, pictures);
    for (Rendering& picture : pictures)
        for (float& value : picture.pixels) value = std::max(value, 0.0f);
    return pictures;
}

}  // namespace kerato::scene

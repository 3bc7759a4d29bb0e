#include "scene/fiber_counts.h"

#include <algorithm>
#include <numeric>

namespace kerato::scene {
namespace {

using Point = Vector<float>;

/// Cells of one unit, with z running away from the light and fastest in memory.
class Grid {
  public:
    explicit Grid(const Point& extent)
        : rows_(static_cast<std::size_t>(extent.y) + 3),
          depth_(static_cast<std::size_t>(extent.z) + 3),
          cells_((static_cast<std::size_t>(extent.x) + 3) * rows_ * depth_) {}

    float farthest() const { return static_cast<float>(depth_ - 2); }

    /// Calls visit(cell, weight) on the eight around a point.
    template <class Visit>
    void around(const Point& at, Visit visit) {
        const auto x = static_cast<std::uint32_t>(at.x), y = static_cast<std::uint32_t>(at.y),
                   z = static_cast<std::uint32_t>(at.z);
        const Point within = at - Point{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        for (std::size_t corner = 0; corner < 4; ++corner) {
            const float weight = (corner % 2 == 0 ? 1 - within.x : within.x) * (corner < 2 ? 1 - within.y : within.y);
            float* cell = &cells_[((x + corner % 2) * rows_ + y + corner / 2) * depth_ + z];
            visit(cell[0], weight * (1 - within.z));
            visit(cell[1], weight * within.z);
        }
    }

    float valueAt(const Point& at) {
        float sum = 0;
        around(at, [&](float cell, float weight) { sum += weight * cell; });
        return sum;
    }

    void sumAlongRays() {
        for (auto ray = cells_.begin(); ray != cells_.end(); ray += static_cast<std::ptrdiff_t>(depth_))
            std::partial_sum(ray, ray + static_cast<std::ptrdiff_t>(depth_), ray);
    }

  private:
    std::size_t rows_, depth_;
    std::vector<float> cells_;
};

}  // namespace

FiberCounts countFibers(const Lock& lock, const Bearing& bearing, float cellSize) {
    // A vertex's own cell and the next hold its neighbors, which shadow it as much as it does them.
    constexpr float bias = 1.25f;
    const Basis basis = Basis::toward(bearing);
    std::vector<Point> points;
    points.reserve(lock.vertices.size());
    Point low{1e9f, 1e9f, 1e9f}, high = -low;
    for (const Lock::Vertex& vertex : lock.vertices) {
        const auto [x, y, z] =
            (1.0 / cellSize) * basis.toLocal({vertex.position.x, vertex.position.y, vertex.position.z});
        const Point& p =
            points.emplace_back(Point{static_cast<float>(x), static_cast<float>(y), static_cast<float>(-z)});
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z - bias - 1)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z + 1)};
    }
    for (Point& point : points) point = point - low;

    Grid grid(high - low);
    const auto others = static_cast<float>(lock.strands() - 1) / static_cast<float>(lock.strands());
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!Lock::continues(i)) continue;
        const Point step = points[i + 1] - points[i];
        const float seen = std::sqrt(sqr(step.x) + sqr(step.y)), parts = std::floor(std::sqrt(dot(step, step))) + 1;
        const float blocked = others * seen * lock.vertices[i].width / cellSize / parts;
        for (int part = 0; part < static_cast<int>(parts); ++part)
            grid.around(points[i] + ((static_cast<float>(part) + 0.5f) / parts) * step,
                        [&](float& cell, float weight) { cell += weight * blocked; });
    }
    grid.sumAlongRays();

    FiberCounts counts{std::vector<float>(points.size()), std::vector<float>(points.size())};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto [x, y, z] = points[i];
        counts.toward[i] = grid.valueAt({x, y, z - bias});
        counts.away[i] = std::max(grid.valueAt({x, y, grid.farthest()}) - counts.toward[i], 0.0f);
    }
    return counts;
}

}  // namespace kerato::scene

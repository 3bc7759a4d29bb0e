// The strands fill an elliptical section that follows a wave. They gather into clumps toward their tips, and each clump
// and each strand wanders a little on its own. The numbers were chosen by eye.
#include "scene/lock.h"

#include <algorithm>

#include "optics/random.h"

namespace kerato::scene {
namespace {

constexpr std::size_t clumpCount = 56;

struct Point {
    double x, z;
};

/// Evenly over the unit disc, from its center out.
Point sunflower(std::size_t index, std::size_t count) {
    const double radius = std::sqrt(static_cast<double>(index) / static_cast<double>(count));
    const double turn = 2 * pi * std::numbers::phi * static_cast<double>(index);
    return {radius * std::cos(turn), radius * std::sin(turn)};
}

/// A slow wave across the strand in each of x and z.
struct Wander {
    double amplitude, frequency;
    Point phase;

    Wander(Random<float>& random, double reach, double turns)
        : amplitude(reach * (0.4 + random())),
          frequency(2 * pi * turns * (0.6 + 0.8 * random())),
          phase{2 * pi * random(), 2 * pi * random()} {}

    Point at(double s) const {
        return {amplitude * std::sin(frequency * s + phase.x), amplitude * std::sin(frequency * s + phase.z)};
    }
};

struct Clump {
    Point center;
    Wander wander;
    double length;
};

std::vector<Clump> clumps() {
    std::vector<Clump> all;
    for (std::size_t i = 0; i < clumpCount; ++i) {
        Random<float> random(static_cast<float>(i), 0);
        const Point center = sunflower(i, clumpCount);
        all.push_back({center, Wander(random, 0.013, 1.7), 1 - 0.1 * random() - 0.12 * sqr(center.x)});
    }
    return all;
}

void comb(std::size_t strand, std::size_t strands, double curl, const std::vector<Clump>& all, Lock::Vertex* vertices) {
    const Point root = sunflower(strand, strands);
    const auto distance = [&](const Clump& clump) {
        return sqr(clump.center.x - root.x) + sqr(clump.center.z - root.z);
    };
    const Clump& clump = *std::min_element(all.begin(), all.end(),
                                           [&](const Clump& a, const Clump& b) { return distance(a) < distance(b); });
    Random<float> random(static_cast<float>(strand), 1);
    const bool fliesAway = random() < 0.03f;
    const Wander own(random, fliesAway ? 0.045 : 0.0065, fliesAway ? 1.4 : 3.4);
    const double length = clump.length * (1 - 0.24 * random()), width = 0.125 / std::sqrt(static_cast<double>(strands));

    constexpr std::size_t last = Lock::verticesPerStrand - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        const double along = static_cast<double>(i) / last, s = length * along;
        const double gathered = (fliesAway ? 0.05 : 0.6) * smoothstep(0.1, 1.0, s), loose = curl * (0.55 + 0.7 * s);
        const double radius = 0.2 + 0.2 * smoothstep(0.0, 0.45, s) - 0.1 * smoothstep(0.6, 1.0, s);
        const Point a = clump.wander.at(s), b = own.at(s);
        const double x =
            radius * std::lerp(root.x, clump.center.x, gathered) + loose * (0.07 * std::sin(7.4 * s + 0.4) + a.x + b.x);
        const double z = 0.45 * radius * std::lerp(root.z, clump.center.z, gathered) - curl * 0.12 * sqr(root.x) +
                         curl * 0.105 * std::sin(10.5 * s - 0.6 + 0.5 * root.x) + loose * (a.z + b.z);
        vertices[i].position = {static_cast<float>(x), static_cast<float>(1.1 - 2.12 * s), static_cast<float>(z)};
        vertices[i].width = static_cast<float>(width * (1 - 0.7 * smoothstep(0.85, 1.0, along)));
    }
    for (std::size_t i = 0; i <= last; ++i)
        vertices[i].tangent =
            normalized(vertices[std::min(i + 1, last)].position - vertices[i > 0 ? i - 1 : 0].position);
}

}  // namespace

Lock combedLock(std::size_t strands, double curl) {
    const std::vector<Clump> all = clumps();
    Lock lock{std::vector<Lock::Vertex>(strands * Lock::verticesPerStrand)};
#pragma omp parallel for
    for (std::size_t strand = 0; strand < strands; ++strand)
        comb(strand, strands, curl, all, &lock.vertices[strand * Lock::verticesPerStrand]);
    return lock;
}

}  // namespace kerato::scene

#include "catalog/tissue_solver.h"

#include "catalog/path_batches.h"

namespace kerato::catalog {
namespace {

/// The layers as they are at u and v, with no end sideways.
eye::Layers<Column> layersOf(Job& job, const Samples& s) {
    const Fields depths = s.hasImage("depth_map") ? lookUp(job, *s.image("depth_map"), {s["u"], s["v"]})
                                                  : Fields(eye::layerCount, {.uniform = 1});
    eye::Layers<Column> layers;
    for (int i = 0; i < eye::layerCount; ++i) {
        const auto scaled = [&](const char* input) {
            return map([](double x, double factor) { return x * saturate(factor); }, s[layerInput(input, i)],
                       job.download(depths[i]));
        };
        layers[i] = {s[layerInput("albedo", i)], scaled("optical_depth"), s[layerInput("g", i)], scaled("thickness")};
    }
    // The top layer is there even when it is clear, and paths find their way by optical depth.
    layers[0].opticalDepth = map([](double depth) { return std::max(depth, 1e-9); }, layers[0].opticalDepth);
    return layers;
}

/// A small share of the mean free path in the first layer that is there, or of its thickness if that is less. However
/// thin that layer is, the last ring lies many times the whole thickness away.
Column smallestRingOf(const eye::Layers<Column>& layers) {
    Column ring = 1, whole = 0;
    for (int i = eye::layerCount - 1; i >= 0; --i) {
        const Column thickness = map([](double depth, double given) { return depth > 0 ? given : 0; },
                                     layers[i].opticalDepth, layers[i].thickness);
        ring = map([](double below, double depth, double t) { return t > 0 ? t / std::max(depth, 1.0) / 128 : below; },
                   ring, layers[i].opticalDepth, thickness);
        whole = map(std::plus(), whole, thickness);
    }
    return map([](double r, double t) { return std::max(r, 16 * t / eye::ringRadius(eye::ringCount - 1)); }, ring,
               whole);
}

/// The slope of the cubic through the four rings nearest each radius. `within` is the light inside each ring.
Column profileOf(const std::vector<Column>& within, const Column& smallestRing, const Column& radius) {
    const Shape shape = within.front().shape() | smallestRing.shape() | radius.shape();
    std::vector<double> values(shape.count());
    PerAxis position{};
    for (double& value : values) {
        // Inside the rings, the light within a radius grows as the radius does.
        const double r = radius.at(position), rings = 3 * std::log2(r / smallestRing.at(position)),
                     at = std::max(rings, 1.0);
        const int ring = std::min(static_cast<int>(at), eye::ringCount - 3);
        const auto light = [&](int offset) { return within[ring + offset].at(position); };
        const double t = at - ring, second = light(1) - 2 * light(0) + light(-1),
                     third = light(2) - 3 * light(1) + 3 * light(0) - light(-1);
        const double perRing = light(1) - light(0) + second * (t - 0.5) + third * (sqr(t) / 2 - 1.0 / 6);
        const bool isPastLastRing = t > 2;
        value = isPastLastRing
                    ? 0
                    : std::max(perRing, 0.0) * std::exp2((rings - at) / 3) * 3 / std::numbers::ln2 / (2 * pi * sqr(r));
        shape.advance(position);
    }
    return {shape, std::move(values)};
}

/// Each sum of TissuePaths, as a mean over the paths.
template <bool WithRings>
std::vector<Column> trace(Device& device, const Samples& s, const eye::Layers<Column>& layers,
                          const Column& smallestRing) {
    Job job(device, Precision::single);
    typename eye::TissuePaths<WithRings>::template Arguments<Field> arguments{{},
                                                                              job.upload(s["eta"]),
                                                                              angle(job, s["theta"]),
                                                                              angle(job, s["view_theta"]),
                                                                              angle(job, s["phi"]),
                                                                              job.upload(smallestRing),
                                                                              {},
                                                                              {}};
    for (int i = 0; i < eye::layerCount; ++i)
        arguments.layers[i] = {job.upload(layers[i].albedo), job.upload(layers[i].opticalDepth),
                               job.upload(layers[i].g), job.upload(layers[i].thickness)};

    const PathBatches batches(s["paths"], Call(eye::TissuePaths<WithRings>(), arguments).shape(), WithRings ? 16 : 1);
    arguments.firstPath = job.upload(batches.boundary(0));
    arguments.endPath = job.upload(batches.boundary(1));
    std::vector<Column> means;
    for (const Field& sum : job.run(eye::TissuePaths<WithRings>(), arguments)) means.push_back(batches.mean(job, sum));
    return means;
}

}  // namespace

Fields solveTissue(Job& job, const Samples& s, const Wanted& wanted) {
    using Paths = eye::TissuePaths<true>;
    const eye::Layers<Column> layers = layersOf(job, s);
    const Column smallestRing = smallestRingOf(layers);
    const std::vector<Column> means = wanted[profile] ? trace<true>(job.device(), s, layers, smallestRing)
                                                      : trace<false>(job.device(), s, layers, smallestRing);

    const Column entering =
        map([](double theta,
               double eta) { return eye::refracted<double>({sinDegrees(theta), cosDegrees(theta)}, eta).transmitted; },
            s["theta"], s["eta"]);
    const auto ofWhatEnters = [&](const Column& share) { return job.upload(map(std::multiplies(), entering, share)); };
    const auto errorOf = [&](const Column& share) {
        return ofWhatEnters(
            map([](double p, double paths) { return safeSqrt(p * (1 - p) / (paths - 1)); }, share, s["paths"]));
    };
    Fields fields(tissueOutputs);
    fields[reflectance] = job.upload(map([](double in, double back) { return std::max(1 - in, 0.0) + in * back; },
                                         entering, means[Paths::reflected]));
    fields[transmittance] = ofWhatEnters(means[Paths::transmitted]);
    if (wanted[profile])
        fields[profile] =
            ofWhatEnters(profileOf({means.begin() + Paths::firstRing, means.end()}, smallestRing, s["radius"]));
    fields[brdf] = ofWhatEnters(means[Paths::towardView]);
    fields[reflectanceError] = errorOf(means[Paths::reflected]);
    fields[transmittanceError] = errorOf(means[Paths::transmitted]);
    return fields;
}

double tissueNanoseconds(const Samples& s) {
    // A path ends by leaving or by being absorbed. All radii share the same paths.
    double depth = 0, albedo = 0;
    for (int i = 0; i < eye::layerCount; ++i) {
        depth += s[layerInput("optical_depth", i)].greatest();
        if (s[layerInput("optical_depth", i)].greatest() > 0)
            albedo = std::max(albedo, s[layerInput("albedo", i)].greatest());
    }
    const double events = 2 + std::min(4 * depth, 1 / (1.001 - albedo));
    return 4 * events * s["paths"].greatest() / static_cast<double>(s["radius"].shape().count());
}

}  // namespace kerato::catalog

#include "catalog/lut_volumes.h"

#include "catalog/catalog.h"
#include "catalog/own_tables.h"
#include "model/resolve.h"

namespace kerato::catalog {
namespace {

using hair::Lut;

/// A path is measured at an absorption where its lobe still matters, and TT's at two, which gives its spread.
enum Probe : unsigned char { clear, residualProbe, trtProbe, shallowTT, deepTT };
constexpr std::array probeSigmas{0.0, 0.15, 0.3, 0.4, 1.5};

template <class Function>
Column alongAxis(int axis, Function valueAt) {
    return Column::tabulate(axis, Lut::size[axis], [&](double i) { return valueAt(i / (Lut::size[axis] - 1)); });
}

/// N at every texel, by lobe and then by probe.
hair::Lobes<std::vector<Column>> exactLobes(double eta, hair::Detector detector) {
    const Model& exact = findModel("hair.azimuthal");
    Samples samples = resolvePoints(exact, {{{"eta", eta}}}).samples();
    samples.set("detector", static_cast<double>(detector));
    samples.set("phi", alongAxis(0, Lut::phiAt));
    samples.set("theta", alongAxis(1, [](double cosine) { return toDegrees(std::acos(cosine)); }));
    samples.set("beta_n", alongAxis(2, [](double x) { return std::lerp(Lut::smoothest, 1.0, x); }));
    samples.set("sigma_a", Column::along(3, {probeSigmas.begin(), probeSigmas.end()}));

    hair::Lobes<std::vector<Column>> lobes;
    const std::vector<Column> all = tabulate(exact, samples, {"r", "tt", "trt", "residual"}, 1e-5);
    for (int p = 0; p < hair::lobeCount; ++p)
        for (std::uint32_t probe = 0; probe < probeSigmas.size(); ++probe)
            lobes[p].push_back(all[p].slice({0, 0, 0, probe, 0, 0}, samples.shape().with(3, 1)));
    return lobes;
}

/// The one length that absorbs as much of a lobe as all its paths do. Where the lobe is too faint to tell, it tends to
/// the length of a ray through the fiber's axis.
Column pathOf(const std::vector<Column>& lobe, int passes, Probe probe, double eta) {
    constexpr double faint = 1e-5;
    const double sigma = probeSigmas[probe];
    const auto path = [&](double before, double after, double cosTheta) {
        const double axial = 2 * passes / std::max(std::sqrt(1 - (1 - sqr(cosTheta)) / sqr(eta)), 0.1);
        return std::max(std::log((before + faint) / (after + faint * std::exp(-sigma * axial))) / sigma, 0.0);
    };
    return map(path, lobe[clear], lobe[probe], alongAxis(1, std::identity()));
}

Texture pathsVolume(double eta, hair::Detector detector) {
    const auto [r, tt, trt, residual] = exactLobes(eta, detector);
    const Column shallow = pathOf(tt, 1, shallowTT, eta);
    const Column spread = map(
        [](double near, double far) {
            // The upper limit keeps the optical depth rising with σ.
            return std::clamp((near - far) / (probeSigmas[deepTT] - probeSigmas[shallowTT]), 0.0,
                              near / (2 * Lut::deepestSpread));
        },
        shallow, pathOf(tt, 1, deepTT, eta));
    const Column mean =
        map([](double near, double slope) { return near + slope * probeSigmas[shallowTT]; }, shallow, spread);
    return textureOf("paths", {mean, spread, pathOf(trt, 2, trtProbe, eta), pathOf(residual, 3, residualProbe, eta)});
}

Texture lobesVolume(double eta, hair::Detector detector) {
    std::vector<Column> channels;
    for (const std::vector<Column>& lobe : exactLobes(eta, detector)) channels.push_back(sharpened(lobe[clear]));
    return textureOf("lobes", channels);
}

}  // namespace

LutVolumes lutVolumes(double eta, hair::Detector detector) {
    const std::vector key{eta, static_cast<double>(detector)};
    return {kept("lobes", key, [&] { return lobesVolume(eta, detector); }),
            kept("paths", key, [&] { return pathsVolume(eta, detector); })};
}

}  // namespace kerato::catalog

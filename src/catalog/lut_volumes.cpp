#include "catalog/lut_volumes.h"

#include <half.h>

#include <mutex>

#include "catalog/catalog.h"
#include "cpu/cpu_device.h"
#include "model/resolve.h"

namespace kerato::catalog {
namespace {

using hair::Lut;

/// A path is measured at an absorption where its lobe still matters, and TT's at two, which gives its spread.
enum Probe : unsigned char { clear, residualProbe, trtProbe, shallowTT, deepTT };
constexpr std::array probeSigmas{0.0, 0.15, 0.3, 0.4, 1.5};

Shape volumeShape() {
    return {{Lut::size[0], Lut::size[1], Lut::size[2], 1, 1, 1}};
}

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
    samples.set("theta", alongAxis(1, [](double cosine) { return std::acos(cosine) * (180 / pi); }));
    samples.set("beta_n", alongAxis(2, [](double x) { return std::lerp(Lut::smoothest, 1.0, x); }));
    samples.set("sigma_a", Column::along(3, {probeSigmas.begin(), probeSigmas.end()}));

    const auto cpu = makeCpuDevice(1);
    Job job(*cpu, Precision::single, 1e-5);
    const Fields fields = evaluate(exact, job, samples, {hair::R, hair::TT, hair::TRT, hair::Residual});
    const std::size_t texels = volumeShape().count();
    hair::Lobes<std::vector<Column>> lobes;
    for (int p = 0; p < hair::lobeCount; ++p) {
        for (std::size_t probe = 0; probe < probeSigmas.size(); ++probe) {
            const std::span<const float> values = job.read<float>(fields[p]).subspan(probe * texels, texels);
            lobes[p].emplace_back(volumeShape(), std::vector<double>(values.begin(), values.end()));
        }
    }
    return lobes;
}

/// Between two samples of a curve, a straight line lies above it by a twelfth of the second difference on average.
/// Taking that off each texel more than halves the error, at no cost to the shader.
Column sharpened(const Column& exact) {
    const Shape shape = volumeShape();
    std::vector<double> values = exact.values();
    PerAxis position{};
    for (double& value : values) {
        for (int axis = 0; axis < 3; ++axis) {
            PerAxis middle = position;
            middle[axis] = std::clamp(position[axis], 1U, shape.size[axis] - 2);
            const double* at = &exact.values()[offsetOf(middle, shape.strides())];
            const std::ptrdiff_t step = shape.strides()[axis];
            value -= (at[-step] - 2 * at[0] + at[step]) / 12;
        }
        value = std::max(value, 0.0);
        shape.advance(position);
    }
    return {shape, values};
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

std::shared_ptr<const Texture> volumeOf(const std::string& name, const std::array<Column, 4>& channels) {
    Texture texture{.name = name, .layout = {volumeShape()}, .channels = channels.size()};
    for (std::size_t i = 0; i < volumeShape().count(); ++i)
        for (const Column& channel : channels)
            texture.texels.push_back(Imath::half(static_cast<float>(channel.values()[i])));
    return std::make_shared<const Texture>(std::move(texture));
}

LutVolumes bake(double eta, hair::Detector detector) {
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
    return {volumeOf("lobes",
                     {sharpened(r[clear]), sharpened(tt[clear]), sharpened(trt[clear]), sharpened(residual[clear])}),
            volumeOf("paths", {mean, spread, pathOf(trt, 2, trtProbe, eta), pathOf(residual, 3, residualProbe, eta)})};
}

}  // namespace

LutVolumes lutVolumes(double eta, hair::Detector detector) {
    static std::mutex mutex;
    static std::pair<double, hair::Detector> bakedFor;
    static LutVolumes last;
    const std::scoped_lock lock(mutex);
    if (bakedFor != std::pair(eta, detector)) last = bake(eta, detector);
    bakedFor = {eta, detector};
    return last;
}

}  // namespace kerato::catalog

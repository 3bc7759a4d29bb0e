#include "fitting/sampling.h"

#include <algorithm>
#include <numeric>

#include "model/error.h"
#include "optics/angle.h"

namespace kerato {
namespace {

double radicalInverse(std::size_t index, std::size_t base) {
    double value = 0;
    for (double digit = 1.0 / static_cast<double>(base); index > 0; index /= base, digit /= static_cast<double>(base))
        value += digit * static_cast<double>(index % base);
    return value;
}

Column cellPoints(int axis, const Input& input, const Range& range, std::uint32_t count, bool isJittered) {
    return Column::tabulate(axis, count, [&](double i) {
        return input.within(range, (i + (isJittered ? goldenFraction(i + 1) : 0.5)) / count);
    });
}

/// The reference's light in a few cases. Half sit at the low end of each material range, where lobes are sharpest.
std::vector<double> probeLight(Device& device, const Comparison& comparison, const LightGrid& grid) {
    constexpr std::size_t cases = 8;
    Sampling probe = sampleLights(comparison.inputs, grid);
    const Settings parameters = rangesOf(comparison.inputs, Role::parameter);
    scatter(probe.samples, comparison.inputs, parameters, cases, Purpose::fitting);
    for (const Setting& parameter : parameters) {
        std::vector<double> values = probe.samples[parameter.name].values();
        const bool isAngle = comparison.inputs.input(parameter.name).isAngle();
        if (!isAngle) std::fill_n(values.begin(), cases / 2, parameter.as<Range>()->low);
        probe.samples.set(parameter.name, Column::along(caseAxis, values));
    }

    const Model& reference = comparison.reference;
    const std::vector<int> outputs = outputIndices(reference, comparison.candidates.front().headlineOutputs());
    Job job(device, Precision::single);
    std::vector<double> light;
    for (const Field& field : evaluate(reference, job, probe.samples, outputs))
        for (const double mean : withBlackFloor(probe.caseMeans(job.read<float>(field)), reference))
            light.push_back(mean);
    return light;
}

/// Whether cutting one angle three times finer changes no integral by 1%. Grids with a cell or three more must agree
/// too, since any one can be right by luck.
bool isFineEnough(Device& device, const Comparison& comparison, const LightGrid& grid,
                  std::uint32_t LightGrid::* cells) {
    const auto lightWith = [&](std::uint32_t count) {
        LightGrid changed = grid;
        changed.*cells = count;
        return probeLight(device, comparison, changed);
    };
    const std::vector<double> fine = lightWith(3 * grid.*cells);
    const std::array extras{0U, 1U, 3U};
    return std::all_of(extras.begin(), extras.end(), [&](std::uint32_t extra) {
        const std::vector<double> coarse = lightWith(grid.*cells + extra);
        return std::equal(coarse.begin(), coarse.end(), fine.begin(),
                          [](double a, double b) { return std::abs(a - b) <= 0.01 * b; });
    });
}

}  // namespace

std::vector<double> Sampling::caseMeans(std::span<const float> values) const {
    const std::size_t azimuths = samples.shape().size[azimuthAxis];
    std::vector<double> means(values.size() / lights());
    const float* row = values.data();
    for (double& mean : means) {
        for (const double share : weight.values()) {
            mean += share * std::accumulate(row, row + azimuths, 0.0,
                                            [](double sum, float value) { return sum + std::abs(value); });
            row += azimuths;
        }
    }
    return means;
}

Settings rangesOf(const Inputs& inputs, Role role) {
    Settings ranges = inputs.settingsOf<Range>();
    std::erase_if(ranges, [&](const Setting& range) { return inputs.input(range.name).role != role; });
    return ranges;
}

Settings rangesAlong(const Inputs& inputs, int axis) {
    Settings ranges = inputs.settingsOf<Range>();
    std::erase_if(ranges, [&](const Setting& range) {
        const Role role = inputs.input(range.name).role;
        return role == Role::parameter || (role == Role::lightAzimuth || role == Role::planeX) != (axis == azimuthAxis);
    });
    return ranges;
}

bool isOverPlane(const Inputs& inputs) {
    return !rangesOf(inputs, Role::planeX).empty() || !rangesOf(inputs, Role::planeY).empty();
}

std::vector<float> countedSamples(const Model& reference, Job& job, const Samples& samples) {
    if (!reference.counts) return {};
    const std::span<const float> counted =
        job.read<float>(job.expand(job.upload(reference.counts(job, samples)), samples.shape()));
    return {counted.begin(), counted.end()};
}

std::vector<float> onlyCounted(std::span<const float> values, const std::vector<float>& counted) {
    std::vector<float> kept(values.begin(), values.end());
    for (std::size_t i = 0; i < counted.size(); ++i) kept[i] = counted[i] > 0 ? kept[i] : 0;
    return kept;
}

Sampling sampleLights(const Inputs& inputs, const LightGrid& grid) {
    Sampling sampling{inputs.samples(), 1.0};
    for (const Setting& azimuth : rangesAlong(inputs, azimuthAxis))
        sampling.samples.set(azimuth.name, cellPoints(azimuthAxis, inputs.input(azimuth.name), *azimuth.as<Range>(),
                                                      grid.azimuths, grid.isJittered));
    for (const Setting& elevation : rangesAlong(inputs, elevationAxis)) {
        sampling.samples.set(elevation.name, cellPoints(elevationAxis, inputs.input(elevation.name),
                                                        *elevation.as<Range>(), grid.elevations, grid.isJittered));
        const auto weight = [role = inputs.input(elevation.name).role](double x) {
            if (role == Role::lightElevation) return cosDegrees(x);
            if (role == Role::lightPolar) return sinDegrees(x);
            return role == Role::radius ? sqr(x) : 1;  // Rings are evenly spaced in log r.
        };
        sampling.weight = map(weight, sampling.samples[elevation.name]);
    }
    const std::vector<double>& weights = sampling.weight.values();
    const double sum =
        std::accumulate(weights.begin(), weights.end(), 0.0) * sampling.samples.shape().size[azimuthAxis];
    sampling.weight = map([&](double weight) { return weight / sum; }, sampling.weight);
    return sampling;
}

double scatteredFraction(std::size_t index, std::size_t count, std::size_t dimension, Purpose purpose) {
    static constexpr std::array<std::size_t, 16> primes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53};
    const double halfCell = 0.5 / static_cast<double>(count);
    if (dimension == 0) return static_cast<double>(2 * index + 1) * halfCell;
    const std::size_t base = primes[(dimension - 1) % primes.size()];
    const double shift = purpose == Purpose::testing ? std::sqrt(static_cast<double>(base)) : halfCell;
    return std::fmod(radicalInverse(index, base) + shift, 1.0);
}

double goldenFraction(double index) {
    return std::fmod(index * std::numbers::phi, 1.0);
}

void scatter(Samples& samples, const Inputs& inputs, const Settings& parameters, std::size_t count, Purpose purpose) {
    for (std::size_t dimension = 0; dimension < parameters.size(); ++dimension) {
        const Setting& parameter = parameters[dimension];
        const Input& input = inputs.input(parameter.name);
        samples.set(parameter.name, Column::tabulate(caseAxis, count, [&](double i) {
                        return input.within(*parameter.as<Range>(),
                                            scatteredFraction(static_cast<std::size_t>(i), count, dimension, purpose));
                    }));
    }
}

LightGrid coarsestLights(const Comparison& comparison) {
    const Inputs& inputs = comparison.inputs;
    const Settings azimuth = rangesAlong(inputs, azimuthAxis);
    const bool hasElevation = !rangesAlong(inputs, elevationAxis).empty();
    LightGrid grid;
    if (hasElevation) grid.elevations = azimuth.empty() ? 192 : 48;
    if (!azimuth.empty() && isOverPlane(inputs)) {
        grid.azimuths = hasElevation ? 48 : 192;
    } else if (!azimuth.empty()) {
        const bool isPastHalfCircle = azimuth[0].as<Range>()->high - azimuth[0].as<Range>()->low > 180;
        grid.azimuths = (hasElevation ? 32 : 128) * (isPastHalfCircle ? 2 : 1);
    }
    // Light that has scattered many times is smooth, and is dear, though all radii share their paths.
    if (!rangesOf(inputs, Role::radius).empty()) return grid;
    for (std::uint32_t* cells : {&grid.azimuths, &grid.elevations})
        if (comparison.reference.isStochastic && *cells > 1) *cells /= 4;
    return grid;
}

LightGrid resolveLights(Device& device, const Comparison& comparison) {
    LightGrid grid = coarsestLights(comparison);
    if (comparison.reference.isStochastic) return grid;
    const bool hasTable = std::any_of(comparison.candidates.begin(), comparison.candidates.end(),
                                      [](const Candidate& c) { return c.model.baked != nullptr; });
    if (isOverPlane(comparison.inputs)) return {grid.azimuths, grid.elevations, hasTable};
    // The limits are past what the sharpest lobes in the catalog need.
    constexpr std::size_t mostLights = 1 << 19, finest = 3072;
    for (std::uint32_t LightGrid::* cells : {&LightGrid::elevations, &LightGrid::azimuths}) {
        const std::uint32_t coarsest = grid.*cells;
        const auto canRefine = [&] { return grid.*cells > 1 && grid.*cells < finest && grid.count() < mostLights; };
        while (canRefine() && !isFineEnough(device, comparison, grid, cells)) grid.*cells *= 2;
        // A grid that only just resolves two lobes is too coarse for the kinks in their difference.
        if (grid.*cells > coarsest && canRefine()) grid.*cells *= 2;
    }
    grid.isJittered = hasTable;
    return grid;
}

Sampling sampleDomain(const Inputs& inputs, const LightGrid& grid, std::size_t total, Purpose purpose) {
    Sampling sampling = sampleLights(inputs, purpose == Purpose::testing ? grid.refined() : grid);
    const Settings parameters = rangesOf(inputs, Role::parameter);

    // One parameter is sampled at cell midpoints, which an even count for fitting and an odd one for testing keep
    // apart: (2i + 1) / 2n = (2j + 1) / 2m has no solution then.
    const std::size_t fewest = 16 * parameters.size();
    const std::size_t count = roundUp(std::max(total / sampling.samples.shape().count(), fewest), 2);
    scatter(sampling.samples, inputs, parameters, purpose == Purpose::testing ? count + 1 : count, purpose);
    return sampling;
}

std::vector<double> withBlackFloor(std::vector<double> light, const Model& reference) {
    // A path tracer may find no light at all in a case that has a little.
    const double share = reference.isStochastic ? 0.05 : 1e-6;
    const double mean = std::accumulate(light.begin(), light.end(), 0.0) / static_cast<double>(light.size());
    for (double& value : light) value = std::max({value, share * mean, blackLevel});
    return light;
}

}  // namespace kerato

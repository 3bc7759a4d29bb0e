#include "fitting/sampling.h"

#include <algorithm>
#include <numeric>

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

}  // namespace

std::vector<double> Sampling::caseMeans(std::span<const float> values) const {
    const std::size_t azimuths = samples.shape().size[azimuthAxis];
    std::vector<double> means(values.size() / lights());
#pragma omp parallel for if (values.size() > 1 << 15)
    for (std::size_t c = 0; c < means.size(); ++c) {
        const float* row = &values[c * lights()];
        for (const double share : weight.values()) {
            means[c] += share * std::accumulate(row, row + azimuths, 0.0,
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

Counted::Counted(const Model& reference, Job& job, const Samples& samples) {
    if (reference.counts) mask_ = job.expand(reference.counts(job, samples), samples.shape());
}

Field Counted::only(Job& job, const Field& values) const {
    const auto kept = [](const Traced& value, const Traced& counts) { return zeroUnless(Traced(0.0) < counts, value); };
    return mask_ ? job.map(kept, values, *mask_) : values;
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

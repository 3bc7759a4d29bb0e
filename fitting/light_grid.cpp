#include "fitting/light_grid.h"

#include <algorithm>

namespace kerato {
namespace {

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

}  // namespace kerato

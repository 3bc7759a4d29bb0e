// Each timing is by the host's clock, from the call until the GPU is idle, so kerato's planning and uploads count.
#include <iostream>
#include <numeric>

#include "catalog/hair_arguments.h"
#include "catalog/lut_volumes.h"
#include "cpu/cpu_device.h"
#include "cuda/gpu_device.h"
#include "model/error.h"
#include "tests/bench/eye_benchmarks.h"
#include "tests/bench/gpu_direct_sum.h"
#include "tests/bench/gpu_shaders.h"
#include "tests/bench/plain_ceres.h"
#include "tests/bench/ratios.h"
#include "tests/bench/render_benchmarks.h"
#include "tests/bench/table.h"

namespace kerato::bench {
namespace {

View viewOf(const Field& field) {
    return {field.data, field.uniform, field.shape.strides()};
}

Column gaussLegendreRules() {
    constexpr int most = DirectSum::mostHalfNodes;
    std::vector<double> rules(std::size_t{2} * most * (most + 1));
    for (int half = 2; half <= most; half += 2) {
        for (int i = 0; i < half; ++i) {
            const QuadratureNode node = gaussLegendreNode(i, 2 * half);
            const auto pair = rules.begin() + 2L * (half * most + i);
            pair[0] = pi * (0.5 - node.position);
            pair[1] = pi * node.weight;
        }
    }
    return Column::along(0, rules);
}

/// The same table as a direct sum. What is the same for a whole row, such as M, is handed to it for free.
DirectSum directSumFor(Job& job, const Table& table) {
    const Samples& s = table.samples;
    DirectSum work{};
    std::array<Field, 3> gain{{{.uniform = 1}, {.uniform = 1}, {.uniform = 1}}};
    Field cosTheta;
    if (s.has("theta")) {
        cosTheta = catalog::cosTheta(job, s["theta"]);
    } else {
        const auto arguments = catalog::longitudinalArguments(job, s);
        std::copy_n(job.run(hair::Longitudinal(), arguments).begin(), 3, gain.begin());
        const bool isDeon = table.model->name == "hair.deon";
        work.detector = isDeon ? hair::Detector::gaussian : hair::Detector::logistic;
        cosTheta = isDeon ? job.run(hair::DifferenceAngle(), {arguments.thetaI, arguments.thetaO})[0]
                          : catalog::cosTheta(job, s["theta_o"]);
    }
    work.rows = cosTheta.shape | gain[0].shape | s["sigma_a"].shape() | s["beta_n"].shape();
    work.cosTheta = viewOf(cosTheta);
    work.sigma = viewOf(catalog::sigma(job, s));
    work.deviation = viewOf(job.upload(map(hair::azimuthalDeviation, s["beta_n"])));
    work.contrast = static_cast<float>(catalog::contrast(job, s).uniform);
    work.rules = static_cast<const float*>(job.upload(gaussLegendreRules()).data);
    work.phi = static_cast<const float*>(catalog::phiRadians(job, s).data);
    work.angles = static_cast<unsigned>(s["phi"].shape().count());
    for (int p = 0; p < 3; ++p) {
        work.gain[p] = viewOf(gain[p]);
        work.values[p] = static_cast<float*>(job.allocate(s.shape()).data);
    }
    return work;
}

Yardstick yardstickOf(const Fields& fields, const Samples& samples) {
    const PerAxis strides = samples.shape().strides();
    const PerAxis phiStrides = samples["phi"].shape().strides();
    Yardstick yardstick{{}, strides, offsetOf(phiStrides, strides)};
    for (int p = 0; p < 3; ++p) yardstick.values[p] = static_cast<const float*>(fields[p].data);
    return yardstick;
}

/// Measures kerato's error, and gives each roughness the fewest nodes that match it. The truth is a direct sum with
/// nodes to spare.
void matchNodes(DirectSum& work, Job& job, const Table& table, const std::string& name) {
    Job scratch(job.device(), Precision::single);
    DirectSum converged = directSumFor(scratch, table);
    converged.halfNodes = {nullptr, DirectSum::mostHalfNodes, {}};
    launchDirectSum(converged);
    const float error =
        differencesByRoughness(converged, yardstickOf(table.compute(scratch), table.samples), 1).front();
    agreement(name + ": kerato's error", error, defaultTolerance);

    Yardstick truth{{converged.values[0], converged.values[1], converged.values[2]}, converged.rows.strides(), 1};
    for (std::uint32_t& stride : truth.rowStrides) stride *= work.angles;
    const Shape roughnesses = table.samples["beta_n"].shape();
    std::vector<double> halfNodes(roughnesses.count(), 2);
    for (bool isShort = true; isShort;) {
        work.halfNodes = viewOf(job.upload(Column(roughnesses, halfNodes)));
        launchDirectSum(work);
        const std::vector<float> differences = differencesByRoughness(work, truth, halfNodes.size());
        isShort = false;
        for (std::size_t i = 0; i < halfNodes.size(); ++i) {
            if (differences[i] <= error) continue;
            halfNodes[i] += 2;
            isShort = true;
        }
    }
    std::cout << fmt::format(
        "{}: the direct sum takes {:.0f} nodes on average\n", name,
        2 * std::accumulate(halfNodes.begin(), halfNodes.end(), 0.0) / static_cast<double>(halfNodes.size()));
}

void addTable(const std::shared_ptr<Device>& gpu, const std::string& title, const Table& table, bool hasTargets) {
    const std::string name = title + ", GPU";
    time(name + ": kerato", [=] {
        return [=] {
            Job job(*gpu, Precision::single);
            table.compute(job);
            waitForGpu();
        };
    });
    time(name + ": memset", [=] {
        return [=, bytes = 3 * sizeof(float) * table.samples.shape().count()] {
            const Device::Allocation memory = gpu->borrow(bytes);
            setBytes(memory.data, bytes);
            waitForGpu();
            gpu->giveBack(memory);
        };
    });
    time(name + ": direct sum", [=] {
        const std::shared_ptr<Job> job(new Job(*gpu, Precision::single), [gpu](Job* done) { delete done; });
        DirectSum work = directSumFor(*job, table);
        matchNodes(work, *job, table, name);
        return [job, work] {
            launchDirectSum(work);
            waitForGpu();
        };
    });
    ratio(name + ": kerato", name + ": memset", hasTargets ? Bound::atMost : Bound::none, 2);
    ratio(name + ": direct sum", name + ": kerato", hasTargets ? Bound::atLeast : Bound::none, 15);
}

void addShaders() {
    const auto nameOf = [](std::string_view shader) { return fmt::format("2^29 shadings, GPU: {}", shader); };
    static_assert(std::size_t{shaderThreads} * evaluationsPerThread == 1 << 29);
    // NOLINTNEXTLINE(modernize-loop-convert): the launcher takes the index
    for (std::size_t shader = 0; shader < shaderNames.size(); ++shader) {
        time(nameOf(shaderNames[shader]), [=] {
            const catalog::LutVolumes volumes = catalog::lutVolumes(1.55, hair::Detector::logistic);
            return [launch = shaderLauncher(shader, *volumes.lobes, *volumes.paths)] {
                launch();
                waitForGpu();
            };
        });
    }
    ratio(nameOf("hair.fast"), nameOf("hair.karis"), Bound::atMost, 1, nameOf(shaderNames[0]));
    ratio(nameOf("hair.accurate"), nameOf("hair.karis"), Bound::atMost, 2, nameOf(shaderNames[0]));
    ratio(nameOf("hair.lut"), nameOf("hair.karis"), Bound::none, 0, nameOf(shaderNames[0]));
}

}  // namespace

void addGpuBenchmarks() try {
    const std::shared_ptr<Device> gpu = makeGpuDevice(defaultThreadCount());
    std::cout << gpu->description() << '\n';
    addSlab("hair.multiple, GPU", gpu, 1 << 20, 5e9);
    addTable(gpu, "large table", largeTable(), true);
    for (const char* model : {"hair.chiang", "hair.deon"})
        addTable(gpu, std::string("256^3 ") + model, fiberTable(model), false);
    addCaustic("128x32x16 eye.caustic, GPU", gpu, 128, 1e10);
    addCaustic("512x128x16 eye.caustic, GPU", gpu, 512, 1e10);
    addShaders();
    addLargeFileBenchmarks("gpu");
    addRenders("GPU", gpu);
    addRenders("the GPU's host alone", makeCpuDevice());
    addFitAgainstCeres("fit of 2^22 samples, GPU", gpu, 1 << 22, 50);
} catch (const NoGpu& reason) {
    std::cout << "SKIPPED the GPU benchmarks: " << reason.what() << '\n';
}

}  // namespace kerato::bench

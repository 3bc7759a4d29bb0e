// hair::AzimuthalMoments for fibers that differ only in absorption. They share their paths, and so every cos kΦ, which
// makes their moments a small matrix product: weights by absorption and node, times cosines by node and term.
#include "cuda/launch.cuh"
#include "model/formula_call.h"

namespace kerato::gpu {
namespace {

using Arguments = hair::AzimuthalMoments::Arguments<float>;
constexpr int sigmaArgument = offsetof(Arguments, fiber.sigma) / sizeof(float);
constexpr int argumentTotal = argumentCount<hair::AzimuthalMoments>;

// A block takes one run of terms for 64 absorptions. A thread sums four of each.
constexpr int runLength = hair::AzimuthalMoments::runLength, blockSigmas = 64;
constexpr int termGroups = runLength / 4, sigmaGroups = blockSigmas / 4, blockThreads = termGroups * sigmaGroups;
static_assert(blockThreads == nodesPerPanel * termGroups);

struct alignas(16) Four : std::array<float, 4> {};

/// One point's outputs. Points that a block computes lie far apart, so they are first stored together.
struct Result {
    Four outputs[3 * termGroups + 1];
};

static_assert(sizeof(Result) <= maxOutputs * sizeof(float));

/// The factors of one panel.
struct Factors {
    Four weights[hair::lobeCount][nodesPerPanel][sigmaGroups];
    Four cosines[3][nodesPerPanel][termGroups];
};

/// Each thread takes one node, for four terms and eight absorptions.
__device__ void fill(Factors& factors, Arguments x, const QuadraturePanel<float>& panel, const Four* sigmas,
                     hair::Attenuation attenuation) {
    const int node = static_cast<int>(threadIdx.x / termGroups), group = static_cast<int>(threadIdx.x % termGroups);
    const auto [offset, weight] = hair::offsetAt(panel, node);
    const std::array<float, 3> deflections = hair::trace(x.fiber, offset, attenuation).deflections();
    KERATO_UNROLL
    for (int p = hair::R; p <= hair::TRT; ++p) {
        Four cosines;
        KERATO_UNROLL
        for (int k = 0; k < 4; ++k) {
            const float halfTurns = p == hair::TT && k % 2 == 1 ? -1.0f : 1.0f;
            cosines[k] =
                halfTurns * roughAngleOf((x.firstTerm + static_cast<float>(4 * group + k)) * deflections[p]).cos;
        }
        factors.cosines[p][node][group] = cosines;
    }
    KERATO_UNROLL
    for (int g = group; g < sigmaGroups; g += termGroups) {
        std::array<Four, hair::lobeCount> weights;
        KERATO_UNROLL
        for (int s = 0; s < 4; ++s) {
            x.fiber.sigma = sigmas[g][s];
            const hair::Lobes<float> shares = hair::trace(x.fiber, offset, attenuation).attenuation;
            KERATO_UNROLL
            for (int p = 0; p < hair::lobeCount; ++p) weights[p][s] = weight * shares[p];
        }
        KERATO_UNROLL
        for (int p = 0; p < hair::lobeCount; ++p)
            if (p != hair::Residual || x.firstTerm == 0) factors.weights[p][node][g] = weights[p];
    }
}

/// Blocks go over every other axis in x, and over the absorptions in y.
__global__ void __launch_bounds__(blockThreads)
    sumMoments(const hair::AzimuthalMoments formula, const __grid_constant__ Pointwise work, const Shape others,
               const PerAxis strides, const int axis, const unsigned sigmaStride, Result* results) {
    __shared__ Factors factors;
    __shared__ Four sigmas[sigmaGroups];
    const PerAxis position =
        others.position(gridDim.x - 1 - blockIdx.x);  // The last runs take longest, so they go first.
    const auto argument = [&](int i) {
        return work.points.arguments[i].load<float>(offsetOf(position, work.points.arguments[i].strides));
    };
    const auto x = assemble<Arguments>(argument, std::make_integer_sequence<int, argumentTotal>());
    const unsigned sigmaCount = work.points.shape.size[axis], firstSigma = blockIdx.y * blockSigmas;
    if (threadIdx.x < blockSigmas) {
        const View& view = work.points.arguments[sigmaArgument];
        sigmas[threadIdx.x / 4][threadIdx.x % 4] = view.load<float>(
            offsetOf(position, view.strides) + ::min(firstSigma + threadIdx.x, sigmaCount - 1) * view.strides[axis]);
    }

    const unsigned termGroup = threadIdx.x % termGroups, sigmaGroup = threadIdx.x / termGroups;
    std::array<std::array<Four, 4>, 3> sums{};
    Four residuals{};
    hair::forEachPanelAcross(x.fiber, x.panelWidth, [&](const QuadraturePanel<float>& panel) {
        __syncthreads();
        fill(factors, x, panel, sigmas, formula.attenuation);
        __syncthreads();
        KERATO_UNROLL
        for (int node = 0; node < nodesPerPanel; ++node) {
            KERATO_UNROLL
            for (int p = hair::R; p <= hair::TRT; ++p) {
                const Four weights = factors.weights[p][node][sigmaGroup],
                           cosines = factors.cosines[p][node][termGroup];
                KERATO_UNROLL
                for (int i = 0; i < (p == hair::R ? 4 : 16); ++i)
                    sums[p][i / 4][i % 4] += weights[i / 4] * cosines[i % 4];  // R is not absorbed.
            }
        }
        for (int node = 0; node < nodesPerPanel && x.firstTerm == 0; ++node) {
            KERATO_UNROLL
            for (int s = 0; s < 4; ++s) residuals[s] += factors.weights[hair::Residual][node][sigmaGroup][s];
        }
    });

    KERATO_UNROLL
    for (int s = 0; s < 4; ++s) {
        const unsigned sigma = firstSigma + 4 * sigmaGroup + s;
        if (sigma >= sigmaCount) return;
        Result& result = results[offsetOf(position, strides) + sigma * sigmaStride];
        KERATO_UNROLL
        for (int p = hair::R; p <= hair::TRT; ++p)
            result.outputs[p * termGroups + termGroup] = sums[p][p == hair::R ? 0 : s];
        if (termGroup == 0) result.outputs[3 * termGroups] = {{residuals[s]}};
    }
}

constexpr int spreadPoints = 32;

/// Transposes the results of a few points into the output planes.
__global__ void __launch_bounds__(blockThreads)
    spread(const __grid_constant__ Pointwise work, const Result* results, const unsigned count) {
    constexpr int fours = sizeof(Result) / sizeof(Four);
    __shared__ Four tile[spreadPoints][fours + 1];  // The extra one staggers the points over the banks.
    const unsigned first = blockIdx.x * spreadPoints, points = ::min(count - first, unsigned{spreadPoints});
    KERATO_UNROLL
    for (int start = 0; start < spreadPoints * fours; start += blockThreads) {
        const unsigned i = start + threadIdx.x;
        if (i / fours < points) tile[i / fours][i % fours] = results[first + i / fours].outputs[i % fours];
    }
    __syncthreads();

    const unsigned point = threadIdx.x % spreadPoints;
    for (unsigned four = threadIdx.x / spreadPoints; four < fours && point < points;
         four += blockThreads / spreadPoints) {
        const Four values = tile[point][four];
        KERATO_UNROLL
        for (int i = 0; i < 4; ++i)
            if (auto* plane = static_cast<float*>(work.outputs[4 * four + i])) plane[first + point] = values[i];
    }
}

}  // namespace

bool launchAlongAbsorption(const hair::AzimuthalMoments& formula, const Pointwise& work, Device& device) {
    const Points& points = work.points;
    for (int axis = 0; axis < maxRank; ++axis) {
        bool isAbsorptionAlone = points.shape.size[axis] >= blockSigmas / 4;
        for (int i = 0; i < argumentTotal; ++i)
            isAbsorptionAlone &= (points.arguments[i].strides[axis] != 0) == (i == sigmaArgument);
        if (!isAbsorptionAlone) continue;
        const Shape others = points.shape.with(axis, 1);
        const dim3 grid(static_cast<unsigned>(others.count()), divideUp(points.shape.size[axis], blockSigmas));
        const auto count = static_cast<unsigned>(points.shape.count());
        const Device::Allocation scratch = device.borrow(count * sizeof(Result));
        auto* results = static_cast<Result*>(scratch.data);
        sumMoments<<<grid, blockThreads>>>(formula, work, others, points.shape.strides(), axis,
                                           points.shape.strides()[axis], results);
        spread<<<divideUp(count, spreadPoints), blockThreads>>>(work, results, count);
        device.giveBack(scratch);
        check(cudaGetLastError());
        return true;
    }
    return false;
}

}  // namespace kerato::gpu

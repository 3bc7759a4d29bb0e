// Rows of cosine series as a matrix product on the tensor cores, which leaves storing the result as the only cost.
//
// Tensor cores multiply halves. Each operand is split into a half and the half of what that leaves, and three products
// of those carry 21 bits. A warp takes 16 rows by 64 angles, and keeps the even and the odd terms apart.
//
// In an m16n8k8 product, lane 4g + t holds entries 2t and 2t + 1 of: rows g and g + 8 of the left matrix and of the
// result, and column g of the right matrix. Terms and angles are dealt out so that a lane has four neighbors of each.
#include <cuda_fp16.h>

#include "cuda/launch.cuh"

namespace kerato::gpu {
namespace {

constexpr int warpLanes = 32, blockThreads = 128;
constexpr int warpRows = 16, warpAngles = CosineSums::basisAlignment, stepTerms = CosineSums::termAlignment;
constexpr unsigned allLanes = ~0U;
constexpr int products = warpAngles / 8;
static_assert(stepTerms == 16 && CosineSums::runLength % stepTerms == 0);

/// Two numbers, each as the sum of two halves.
struct SplitPair {
    unsigned high, low;

    __device__ static SplitPair of(float a, float b) {
        const auto bits = [](const __half2& pair) { return reinterpret_cast<const unsigned&>(pair); };
        const __half2 rounded = __floats2half2_rn(a, b);
        return {bits(rounded), bits(__floats2half2_rn(a - __low2float(rounded), b - __high2float(rounded)))};
    }
};

/// Four neighboring terms: the two even ones, and the two odd.
struct alignas(16) Terms {
    std::array<SplitPair, 2> byParity;

    __device__ static Terms of(float a, float b, float c, float d) {
        return {{SplitPair::of(a, c), SplitPair::of(b, d)}};
    }
};

__device__ void multiplyAdd(float4& sums, unsigned upper, unsigned lower, unsigned right) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
        : "r"(upper), "r"(lower), "r"(right));
}

/// Lays the basis out as the lanes will read it: by block of angles, step of terms, product and lane.
__global__ void splitBasis(const __grid_constant__ CosineSums work, Terms* split) {
    const unsigned product = threadIdx.x / warpLanes, column = threadIdx.x % warpLanes / 4, t = threadIdx.x % 4;
    const unsigned angle = blockIdx.y * warpAngles + product / 2 * 16 + column / 2 * 4 + product % 2 * 2 + column % 2;
    const unsigned stride = work.basisStride;
    const float* cosine = work.basis + (blockIdx.x * stepTerms + 4 * t) * stride + angle;
    split[(blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x] =
        Terms::of(cosine[0], cosine[stride], cosine[2 * stride], cosine[3 * stride]);
}

/// Where a row's numbers lie.
struct Row {
    static constexpr unsigned absent = ~0U;
    unsigned moment, filter, gain, value;

    /// A row past the end repeats the last, and is not stored.
    __device__ static Row at(const CosineSums& work, unsigned index, unsigned count) {
        const PerAxis position = work.rows.position(::min(index, count - 1));
        return {offsetOf(position, work.momentStrides), offsetOf(position, work.filterStrides),
                offsetOf(position, work.gainStrides), index < count ? offsetOf(position, work.valueStrides) : absent};
    }

    __device__ Row fromLane(unsigned lane) const {
        const auto take = [&](unsigned number) { return __shfl_sync(allLanes, number, static_cast<int>(lane)); };
        return {take(moment), take(filter), take(gain), take(value)};
    }

    /// Four moments, from this term on.
    __device__ float4 moments(const CosineSums& work, int plane, unsigned term) const {
        const float* first = work.planes[plane].moments + moment;
        if (work.planes[plane].isConstant) return {term == 0 ? __ldg(first) : 0.0f, 0, 0, 0};
        first += term % CosineSums::runLength * work.termStride + term / CosineSums::runLength * work.runStride;
        return {__ldg(first), __ldg(first + work.termStride), __ldg(first + 2 * work.termStride),
                __ldg(first + 3 * work.termStride)};
    }

    __device__ Terms coefficients(const CosineSums& work, unsigned term, float4 moments, float scale) const {
        const float4 f = __ldg(reinterpret_cast<const float4*>(work.filters + filter * work.terms + term));
        return Terms::of(scale * moments.x * f.x, scale * moments.y * f.y, scale * moments.z * f.z,
                         scale * moments.w * f.w);
    }
};

/// A row's first moment bounds the others, so it sets the unit in which they fit a half with no part denormal.
__device__ float unitOf(float4 firstMoments) {
    return max(__shfl_sync(allLanes, firstMoments.x, 0, 4) / 1024, 2e-38f);
}

/// Four neighboring angles of a row, and their mirror images. The stores stream past the cache that holds the moments.
template <bool IsWide>
__device__ void store(const CosineSums& work, float* row, unsigned firstAngle, float scale, std::array<float, 4> even,
                      std::array<float, 4> odd) {
    const unsigned mirroredAngles = work.angleCount - work.basisAngles, lastAngle = work.angleCount - 1;
    const auto direct = [&](int j) { return max(scale * even[j] + scale * odd[j], 0.0f); };
    const auto mirrored = [&](int j) { return max(scale * even[j] + scale * work.oddSignInMirror * odd[j], 0.0f); };
    if constexpr (IsWide) {
        if (firstAngle < work.basisAngles)
            __stcs(reinterpret_cast<float4*>(row + firstAngle), {direct(0), direct(1), direct(2), direct(3)});
        if (firstAngle < mirroredAngles)
            __stcs(reinterpret_cast<float4*>(row + (lastAngle - 3 - firstAngle)),
                   {mirrored(3), mirrored(2), mirrored(1), mirrored(0)});
    } else {
        KERATO_UNROLL
        for (int j = 0; j < 4; ++j) {
            const unsigned angle = firstAngle + j;
            if (angle < work.basisAngles) row[angle * work.angleStride] = direct(j);
            if (angle < mirroredAngles) row[(lastAngle - angle) * work.angleStride] = mirrored(j);
        }
    }
}

using Sums = std::array<std::array<float4, 2>, products>;

__device__ void addStep(Sums& sums, const Terms& upper, const Terms& lower, const Terms* cosines) {
    KERATO_UNROLL
    for (int product = 0; product < products; ++product) {
        const Terms right = cosines[product * warpLanes];
        KERATO_UNROLL
        for (int parity = 0; parity < 2; ++parity) {
            const SplitPair &up = upper.byParity[parity], &down = lower.byParity[parity],
                            &cosine = right.byParity[parity];
            multiplyAdd(sums[product][parity], up.low, down.low, cosine.high);
            multiplyAdd(sums[product][parity], up.high, down.high, cosine.low);
            multiplyAdd(sums[product][parity], up.high, down.high, cosine.high);
        }
    }
}

/// Blocks go over the rows in x, and over the angles in y.
template <bool IsWide>
__global__ void __launch_bounds__(blockThreads, 4)
    sumCosines(const __grid_constant__ CosineSums work, const Terms* __restrict__ splitBasis, const unsigned rowCount) {
    const unsigned lane = threadIdx.x % warpLanes, t = lane % 4;
    const Row own =
        Row::at(work, (blockIdx.x * blockThreads + threadIdx.x) / warpLanes * warpRows + lane % warpRows, rowCount);
    const Row upper = own.fromLane(lane / 4), lower = own.fromLane(lane / 4 + 8);
    const float terms = work.termCounts[own.filter];
    const Terms* cosines = splitBasis + blockIdx.y * (work.terms / stepTerms) * products * warpLanes + lane;

    // Moments come from a cache that is busy with the stores, so each step's are asked for one step ahead.
    float4 upperMoments = upper.moments(work, 0, 4 * t), lowerMoments = lower.moments(work, 0, 4 * t);
    for (int p = 0; p < work.planeCount; ++p) {
        const CosineSums::Plane& plane = work.planes[p];
        const float upperUnit = unitOf(upperMoments), lowerUnit = unitOf(lowerMoments);
        const float upperScale = upperUnit * plane.gain.load<float>(upper.gain),
                    lowerScale = lowerUnit * plane.gain.load<float>(lower.gain);
        Sums sums{};
        for (unsigned step = 0, isLast = 0; isLast == 0; ++step) {
            const unsigned term = step * stepTerms + 4 * t;
            const Terms a = upper.coefficients(work, term, upperMoments, 1 / upperUnit),
                        b = lower.coefficients(work, term, lowerMoments, 1 / lowerUnit);
            isLast = __all_sync(allLanes, plane.isConstant || terms <= static_cast<float>((step + 1) * stepTerms));
            const int nextPlane = isLast != 0 ? ::min(p + 1, work.planeCount - 1) : p;
            const unsigned nextTerm = isLast != 0 ? 4 * t : term + stepTerms;
            upperMoments = upper.moments(work, nextPlane, nextTerm);
            lowerMoments = lower.moments(work, nextPlane, nextTerm);
            addStep(sums, a, b, cosines + step * products * warpLanes);
        }

        KERATO_UNROLL
        for (int product = 0; product < products; product += 2) {
            const unsigned angle = blockIdx.y * warpAngles + 8 * product + 4 * t;
            const auto& [even0, odd0] = sums[product];
            const auto& [even1, odd1] = sums[product + 1];
            if (upper.value != Row::absent)
                store<IsWide>(work, plane.values + upper.value, angle, upperScale, {even0.x, even0.y, even1.x, even1.y},
                              {odd0.x, odd0.y, odd1.x, odd1.y});
            if (lower.value != Row::absent)
                store<IsWide>(work, plane.values + lower.value, angle, lowerScale, {even0.z, even0.w, even1.z, even1.w},
                              {odd0.z, odd0.w, odd1.z, odd1.w});
        }
    }
}

}  // namespace

void launch(const CosineSums& work, Device& device) {
    const Device::Allocation scratch = device.borrow(sizeof(float) * work.terms * work.basisStride);
    auto* split = static_cast<Terms*>(scratch.data);
    const unsigned angleBlocks = work.basisStride / warpAngles;
    splitBasis<<<dim3(work.terms / stepTerms, angleBlocks), products * warpLanes>>>(work, split);
    const unsigned rowBlocks = divideUp(work.rows.count(), blockThreads / warpLanes * warpRows);
    const bool isWide = work.angleStride == 1 && work.angleCount % 4 == 0 && work.basisAngles % 4 == 0;
    const auto kernel = isWide ? sumCosines<true> : sumCosines<false>;
    kernel<<<dim3(rowBlocks, angleBlocks), blockThreads>>>(work, split, static_cast<unsigned>(work.rows.count()));
    device.giveBack(scratch);
    check(cudaGetLastError());
}

}  // namespace kerato::gpu

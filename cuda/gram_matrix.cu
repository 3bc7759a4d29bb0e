// The sums of a fit. Each thread runs the program on a few points, with its slots in shared memory, and then the block
// multiplies the results out.
#include <algorithm>

#include "cuda/launch.cuh"

namespace kerato::gpu {
namespace {

constexpr int tile = GramMatrix::tile, warp = 32, mostThreads = 64;

/// The points of one thread, which share the work of decoding each instruction.
constexpr int lanes = 4;

/// A slot has `lanes` floats for each thread, or if it is uniform, for all of them.
struct SharedLayout {
    int uniform, threads;

    /// In units of `lanes`. The extra one staggers the rows over the banks.
    KERATO_HD int rowStart(int slot) const { return uniform + (slot - uniform) * (threads + 1); }
};

struct alignas(16) Lanes {
    float values[lanes];
};

__device__ void runProgram(const GramMatrix& work, const SharedLayout& layout, unsigned first, unsigned count,
                           Lanes* shared) {
    const Code& code = work.code;
    const auto at = [&](int slot, int lane) -> float& {
        return shared[slot < layout.uniform ? slot : layout.rowStart(slot) + threadIdx.x].values[lane];
    };
    PerAxis position = work.points.shape.position(first < count ? first : 0);
    for (int lane = 0; lane < lanes; ++lane, work.points.shape.advance(position)) {
        for (int i = 0; i < code.slots.arguments; ++i) {
            const View& view = work.points.arguments[i];
            at(layout.uniform + i, lane) = view.load<float>(offsetOf(position, view.strides));
        }
    }
    execute<float, lanes>(code, at);
    for (int lane = lanes - 1; lane >= 0 && first + lane >= count; --lane)
        for (int i = 0; i < code.resultCount; ++i) at(code.results[i], lane) = 0;
}

/// A block's points are few enough for float, and blocks are added up in double.
__device__ void addTile(const Code& code, const SharedLayout& layout, const Lanes* shared, int top, int left,
                        double* sums) {
    const auto row = [&](int result) {
        return reinterpret_cast<const float4*>(shared +
                                               layout.rowStart(code.results[::min(result, code.resultCount - 1)]));
    };
    static_assert(tile == 4 && sizeof(Lanes) == sizeof(float4));
    const float4* const above[tile]{row(top), row(top + 1), row(top + 2), row(top + 3)};
    const float4* const beside[tile]{row(left), row(left + 1), row(left + 2), row(left + 3)};
    float products[tile][tile]{};
    for (int k = 0; k < layout.threads; ++k) {
        KERATO_UNROLL
        for (int i = 0; i < tile; ++i) {
            KERATO_UNROLL
            for (int j = 0; j < tile; ++j) {
                const float4 a = above[i][k], b = beside[j][k];
                products[i][j] += a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
            }
        }
    }
    KERATO_UNROLL
    for (int i = 0; i < tile; ++i) {
        KERATO_UNROLL
        for (int j = 0; j < tile; ++j)
            if (top + i < code.resultCount && left + j <= top + i)
                sums[triangleIndex(top + i, left + j)] += static_cast<double>(products[i][j]);
    }
}

__global__ void __launch_bounds__(mostThreads)
    sumByBlock(const __grid_constant__ GramMatrix work, const unsigned count, double* shares) {
    extern __shared__ Lanes shared[];
    const Code& code = work.code;
    const SharedLayout layout{code.slots.uniform(), static_cast<int>(blockDim.x)};
    const int thread = static_cast<int>(threadIdx.x);
    for (int slot = thread; slot < layout.uniform; slot += layout.threads)
        for (float& value : shared[slot].values)
            value = static_cast<float>(code.uniformValue(slot, work.points.constants.data()));

    double* own = shares + std::size_t{blockIdx.x} * triangleIndex(code.resultCount);
    const int tiles = triangleIndex(static_cast<int>(divideUp(code.resultCount, tile)));
    for (unsigned first = lanes * blockIdx.x * blockDim.x; first < count; first += lanes * gridDim.x * blockDim.x) {
        __syncthreads();
        runProgram(work, layout, first + lanes * thread, count, shared);
        __syncthreads();
        for (int t = thread; t < tiles; t += layout.threads) {
            int i = 0, j = t;
            while (j > i) j -= ++i;
            addTile(code, layout, shared, i * tile, j * tile, own);
        }
    }
}

/// A warp takes each sum. The order is fixed, so a fit gives the same bits every time.
__global__ void addShares(const double* shares, const unsigned blocks, double* sums) {
    double sum = 0;
    for (unsigned block = threadIdx.x; block < blocks; block += warp)
        sum += shares[std::size_t{block} * gridDim.x + blockIdx.x];
    for (int distance = warp / 2; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
    if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

}  // namespace

void launch(const GramMatrix& work, const cudaDeviceProp& gpu, Device& device, double* sums) {
    SharedLayout layout{work.code.slots.uniform(), mostThreads};
    const auto sharedBytes = [&] { return layout.rowStart(work.code.slots.all) * sizeof(Lanes); };
    if (4 * sharedBytes() > gpu.sharedMemPerBlockOptin) layout.threads = warp;
    while (layout.threads > 4 && sharedBytes() > gpu.sharedMemPerBlockOptin) layout.threads /= 2;
    if (sharedBytes() > gpu.sharedMemPerBlockOptin)
        throw std::runtime_error("the formula has too many terms for this GPU; give --device cpu");
    check(
        cudaFuncSetAttribute(sumByBlock, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(sharedBytes())));
    int resident = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, sumByBlock, layout.threads, sharedBytes()));

    const auto count = static_cast<unsigned>(work.points.shape.count());
    const unsigned blocks =
        std::min<unsigned>(resident * gpu.multiProcessorCount, divideUp(count, lanes * layout.threads));
    const unsigned sumCount = triangleIndex(work.code.resultCount);
    const std::size_t shareBytes = sizeof(double) * blocks * sumCount;
    const Device::Allocation shares = device.borrow(shareBytes);
    check(cudaMemsetAsync(shares.data, 0, shareBytes));
    sumByBlock<<<blocks, layout.threads, sharedBytes()>>>(work, count, static_cast<double*>(shares.data));
    addShares<<<sumCount, warp>>>(static_cast<const double*>(shares.data), blocks, sums);
    device.giveBack(shares);
    check(cudaGetLastError());
}

}  // namespace kerato::gpu

// Rows of cosine series as a matrix product, tiled so that it runs at about the speed at which its result can be stored.
#include "cuda/launch.cuh"

namespace kerato::gpu {
namespace {

// A block takes 64 rows by 64 angles, 16 terms at a time. A thread keeps 8 rows by 4 angles, even and odd terms apart.
constexpr int tileRows = 64, tileAngles = CosineSums::basisAlignment, stepTerms = 16;
constexpr int threadRows = 8, threadAngles = 4;
constexpr int angleThreads = tileAngles / threadAngles, blockThreads = angleThreads * tileRows / threadRows;
constexpr int coefficientsPerThread = tileRows * stepTerms / blockThreads;
constexpr int cosinesPerThread = stepTerms * angleThreads / blockThreads;
static_assert(CosineSums::runLength % stepTerms == 0);

struct Step {
    float4 coefficients[stepTerms][tileRows / 4];
    float4 cosines[stepTerms][angleThreads];
};

/// One thread's share of a step, on its way from global to shared memory while the step before is being summed.
class Loader {
  public:
    __device__ Loader(const CosineSums& work, const PerAxis& position)
        : work_(work), moment_(offsetOf(position, work.momentStrides)), filter_(offsetOf(position, work.filterStrides)) {}

    __device__ int rowTerms() const { return static_cast<int>(work_.termCounts[filter_]); }

    __device__ void fetch(int plane, int firstTerm, int terms) {
        const int first = firstTerm + firstCoefficient();
        const float* moments = work_.planes[plane].moments + moment_ + first % CosineSums::runLength * work_.termStride +
                               first / CosineSums::runLength * work_.runStride;
        const float* filters = work_.filters + filter_ + first * work_.filterCount;
        KERATO_UNROLL
        for (int i = 0; i < coefficientsPerThread; ++i) {
            moments_[i] = first + i < terms ? __ldg(moments + i * work_.termStride) : 0.0f;
            filters_[i] = first + i < terms ? __ldg(filters + i * work_.filterCount) : 0.0f;
        }
        const float* basis = work_.basis + blockIdx.y * tileAngles + threadIdx.x % angleThreads * threadAngles;
        KERATO_UNROLL
        for (int i = 0; i < cosinesPerThread; ++i) {
            const int term = firstTerm + cosineTerm(i);
            cosines_[i] = term < terms ? __ldg(reinterpret_cast<const float4*>(basis + term * work_.basisStride)) : float4{};
        }
    }

    __device__ void commit(Step& step, float gain) const {
        KERATO_UNROLL
        for (int i = 0; i < coefficientsPerThread; ++i)
            reinterpret_cast<float*>(step.coefficients[firstCoefficient() + i])[threadIdx.x % tileRows] = gain * moments_[i] * filters_[i];
        KERATO_UNROLL
        for (int i = 0; i < cosinesPerThread; ++i) step.cosines[cosineTerm(i)][threadIdx.x % angleThreads] = cosines_[i];
    }

  private:
    __device__ static int firstCoefficient() { return static_cast<int>(threadIdx.x / tileRows * coefficientsPerThread); }
    __device__ static int cosineTerm(int i) { return static_cast<int>((threadIdx.x + i * blockThreads) / angleThreads); }

    const CosineSums& work_;
    std::uint32_t moment_, filter_;
    std::array<float, coefficientsPerThread> moments_, filters_;
    std::array<float4, cosinesPerThread> cosines_;
};

/// One thread's part of the tile.
class Sums {
  public:
    __device__ static int firstRow() { return static_cast<int>(threadIdx.x / angleThreads * threadRows); }

    /// Terms past the end are zero, so it is enough to stop at a multiple of four.
    __device__ void add(const Step& step, int terms) {
        KERATO_UNROLL
        for (int k = 0; k < stepTerms; ++k) {
            if (k % 4 == 0 && k >= terms) return;
            const float4 cosines = step.cosines[k][threadIdx.x % angleThreads];
            const float4 low = step.coefficients[k][firstRow() / 4], high = step.coefficients[k][firstRow() / 4 + 1];
            const std::array coefficients{low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
            KERATO_UNROLL
            for (int r = 0; r < threadRows; ++r) {
                std::array<float, threadAngles>& sums = byParity_[k % 2][r];
                sums[0] += coefficients[r] * cosines.x;
                sums[1] += coefficients[r] * cosines.y;
                sums[2] += coefficients[r] * cosines.z;
                sums[3] += coefficients[r] * cosines.w;
            }
        }
    }

    /// The stores are marked as streaming, so that they do not push the moments out of the cache.
    __device__ void store(const CosineSums& work, float* values, const std::uint32_t* rowOffsets, int rows) const {
        const unsigned firstAngle = blockIdx.y * tileAngles + threadIdx.x % angleThreads * threadAngles;
        const unsigned mirroredAngles = work.angleCount - work.basisAngles, lastAngle = work.angleCount - 1;
        const bool isWide = work.angleStride == 1 && work.angleCount % 4 == 0 && work.basisAngles % 4 == 0;
        if (firstAngle >= work.basisAngles) return;
        KERATO_UNROLL
        for (int r = 0; r < threadRows; ++r) {
            if (firstRow() + r >= rows) return;
            float* row = values + rowOffsets[firstRow() + r];
            const auto value = [&](int j, float oddSign) { return max(byParity_[0][r][j] + oddSign * byParity_[1][r][j], 0.0f); };
            const float sign = work.oddSignInMirror;
            if (isWide) {
                __stcs(reinterpret_cast<float4*>(row + firstAngle), {value(0, 1), value(1, 1), value(2, 1), value(3, 1)});
                if (mirroredAngles > 0)
                    __stcs(reinterpret_cast<float4*>(row + (lastAngle - 3 - firstAngle)),
                           {value(3, sign), value(2, sign), value(1, sign), value(0, sign)});
                continue;
            }
            KERATO_UNROLL
            for (int j = 0; j < threadAngles; ++j) {
                const unsigned angle = firstAngle + j;
                if (angle < work.basisAngles) row[angle * work.angleStride] = value(j, 1);
                if (angle < mirroredAngles) row[(lastAngle - angle) * work.angleStride] = value(j, sign);
            }
        }
    }

  private:
    std::array<std::array<std::array<float, threadAngles>, threadRows>, 2> byParity_{};
};

__global__ void __launch_bounds__(blockThreads, 4) sumCosines(const __grid_constant__ CosineSums work, const unsigned rowCount) {
    __shared__ Step steps[2];
    __shared__ std::uint32_t rowOffsets[tileRows];
    __shared__ float gains[4][tileRows];
    __shared__ int tileTerms;

    // Rows past the end repeat the last one, and are not stored.
    const int rows = static_cast<int>(::min(rowCount - blockIdx.x * tileRows, unsigned{tileRows}));
    const int row = static_cast<int>(threadIdx.x % tileRows);
    const PerAxis position = work.rows.position(blockIdx.x * tileRows + ::min(row, rows - 1));
    Loader loader(work, position);
    if (threadIdx.x == 0) tileTerms = 0;
    __syncthreads();
    if (threadIdx.x < tileRows) {
        rowOffsets[row] = offsetOf(position, work.valueStrides);
        for (int p = 0; p < work.planeCount; ++p)
            gains[p][row] = work.planes[p].gain.load<float>(offsetOf(position, work.planes[p].gain.strides));
        atomicMax(&tileTerms, loader.rowTerms());
    }
    __syncthreads();

    const auto termsOf = [&, all = tileTerms](int plane) { return work.planes[plane].isConstant ? 1 : all; };
    loader.fetch(0, 0, termsOf(0));
    int turn = 0;
    for (int p = 0; p < work.planeCount; ++p) {
        const int terms = termsOf(p);
        Sums sums;
        for (int first = 0; first < terms; first += stepTerms, turn ^= 1) {
            loader.commit(steps[turn], gains[p][row]);
            __syncthreads();
            if (first + stepTerms < terms)
                loader.fetch(p, first + stepTerms, terms);
            else if (p + 1 < work.planeCount)
                loader.fetch(p + 1, 0, termsOf(p + 1));
            sums.add(steps[turn], terms - first);
        }
        sums.store(work, work.planes[p].values, rowOffsets, rows);
    }
}

}  // namespace

void launch(const CosineSums& work) {
    const dim3 grid(divideUp(work.rows.count(), tileRows), divideUp(work.basisAngles, tileAngles));
    sumCosines<<<grid, blockThreads>>>(work, static_cast<unsigned>(work.rows.count()));
    check(cudaGetLastError());
}

}  // namespace kerato::gpu

#include "cpu/cpu_device.h"

#include <omp.h>
#include <xsimd/xsimd.hpp>

#include <cstring>
#include <new>

#include "cpu/gather.h"
#include "model/formula_call.h"
#include "model/named.h"

namespace kerato {
namespace {

using namespace cpu;

struct InstructionSet {
    std::string name;
    const SimdKernels* kernels;
};

std::vector<InstructionSet> instructionSets() {
    std::vector<InstructionSet> sets;
#if defined(__x86_64__)
    // Unlike xsimd's, the compiler's check also asks whether the operating system saves the wide registers.
    if (__builtin_cpu_supports("x86-64-v4")) sets.push_back({"avx512", &avx512Kernels});
    if (__builtin_cpu_supports("x86-64-v3")) sets.push_back({"avx2", &avx2Kernels});
#endif
    sets.push_back({xsimd::default_arch::name(), &baselineKernels});
    return sets;
}

/// The tails of a lobe are full of denormal numbers, which cost some processors a hundred cycles each.
class FlushDenormals {
#if defined(__x86_64__)
  public:
    FlushDenormals() { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON); }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;
    ~FlushDenormals() { _mm_setcsr(saved_); }

  private:
    unsigned saved_ = _mm_getcsr();
#endif
};

int argumentCountOf(const Formula& formula) {
    return std::visit([]<class F>(const F&) { return argumentCount<F>; }, formula);
}

class CpuDevice final : public Device {
  public:
    CpuDevice(int threads, InstructionSet set) : threads_(threads), set_(std::move(set)) {}
    CpuDevice(const CpuDevice&) = delete;
    CpuDevice& operator=(const CpuDevice&) = delete;
    ~CpuDevice() override { releaseSpares(); }

    std::string description() const override {
        return fmt::format("CPU ({} thread{}, {})", threads_, threads_ == 1 ? "" : "s", set_.name);
    }
    bool sharesHostMemory() const override { return true; }
    int hostThreads() const override { return threads_; }
    void upload(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }
    void download(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }

    void run(const Formula& formula, const Pointwise& work) override {
        if (work.precision == Precision::single)
            runBlocks<float>(formula, work, set_.kernels->evaluateSingle);
        else
            runBlocks<double>(formula, work, set_.kernels->evaluateReference);
    }

    void run(const CosineSums& work) override {
        const std::size_t rowsPerTask = tileRows * std::max<std::size_t>(1, 1024 / work.angleCount);
        share(work.rows.count(), rowsPerTask, [&] {
            return [&, scratch = std::vector<float>(std::size_t{work.terms} * tileRows)](std::size_t first,
                                                                                         std::size_t end) mutable {
                for (; first < end; first += tileRows)
                    set_.kernels->sumCosines(work, gatherTile(work, first), scratch.data());
            };
        });
    }

    std::vector<double> run(const GramMatrix& work) override {
        constexpr std::size_t mostTasks = 128;
        const Code& code = work.code;
        std::vector<double> sums(triangleIndex(code.resultCount));
        const std::size_t count = work.points.shape.count();
        const std::size_t pointsPerTask = roundUp(count / mostTasks + 1, std::size_t{8} * blockLength);
        const std::size_t stride = roundUp(sums.size(), padding) + padding;  // No two tasks share a cache line.
        std::vector<double> partial((count / pointsPerTask + 1) * stride);
        share(count, pointsPerTask, [&] {
            std::vector<Slot> filled(code.slots.all);
            for (int slot = 0; slot < code.slots.uniform(); ++slot)
                filled[slot].values.fill(static_cast<float>(code.uniformValue(slot, work.points.constants.data())));
            return [&, slots = std::move(filled)](std::size_t first, std::size_t end) mutable {
                Gatherer<float> gatherer(work.points, code.slots.arguments);
                double* own = &partial[first / pointsPerTask * stride];
                for (; first < end; first += blockLength)
                    set_.kernels->addToGramMatrix(
                        code, gatherer.gather(first, std::min<std::size_t>(blockLength, end - first)), slots.data(),
                        own);
            };
        });
        for (std::size_t task = 0; task < partial.size(); task += stride)
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += partial[task + i];
        return sums;
    }

  private:
    static constexpr std::align_val_t alignment{64};

    void* allocate(std::size_t bytes, Memory /*memory*/) override { return ::operator new(bytes, alignment); }
    void release(const Allocation& block) override { ::operator delete(block.data, alignment); }

    /// Each thread makes a worker, and calls worker(first, end) on the tasks that it takes from 0 to `count`.
    template <class MakeWorker>
    void share(std::size_t count, std::size_t perTask, MakeWorker makeWorker) const {
#pragma omp parallel num_threads(threads_) if (count > perTask)
        {
            [[maybe_unused]] const FlushDenormals flush;
            auto worker = makeWorker();
#pragma omp for schedule(dynamic) nowait
            for (std::size_t first = 0; first < count; first += perTask)
                worker(first, std::min(first + perTask, count));
        }
    }

    template <class Real, class Kernel>
    void runBlocks(const Formula& formula, const Pointwise& work, Kernel kernel) const {
        const bool isIntegral = std::visit([]<class F>(const F&) { return Integral<F>; }, formula);
        share(work.points.shape.count(), isIntegral ? 4 * padding : std::size_t{32} * blockLength, [&] {
            return [&, gatherer = std::make_unique<Gatherer<Real>>(work.points, argumentCountOf(formula))](
                       std::size_t first, std::size_t end) {
                for (; first < end; first += blockLength)
                    kernel(formula, work, gatherer->gather(first, std::min<std::size_t>(blockLength, end - first)),
                           first);
            };
        });
    }

    int threads_;
    InstructionSet set_;
};

}  // namespace

std::vector<std::string> availableInstructionSets() {
    return namesOf(instructionSets());
}

int defaultThreadCount() {
    return omp_get_max_threads();
}

std::unique_ptr<Device> makeCpuDevice(int threads, const std::string& instructionSet) {
    const std::vector<InstructionSet> sets = instructionSets();
    return std::make_unique<CpuDevice>(
        threads, instructionSet.empty() ? sets.front() : requireNamed(sets, "instruction set", instructionSet));
}

}  // namespace kerato

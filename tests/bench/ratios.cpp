#include "tests/bench/ratios.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "cpu/host_memory.h"
#include "report/tables.h"

namespace kerato::bench {
namespace {

struct Ratio {
    std::string numerator, denominator;
    Bound bound;
    double target;
    std::string overhead;
};

struct Rate {
    std::string name, things;
    std::function<double()> count;
    double target;
};

/// Keeps the median of each benchmark, and judges the targets.
class Results final : public benchmark::BenchmarkReporter {
  public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.repetitions > 1 && run.aggregate_name != "median") continue;
            milliseconds_[run.run_name.function_name] = run.GetAdjustedRealTime();
            std::cout << fmt::format("{:<52}{:>10.4g} ms\n", run.run_name.function_name, run.GetAdjustedRealTime())
                      << std::flush;
        }
    }

    void add(const Ratio& ratio) { ratios_.push_back(ratio); }

    void add(const Rate& rate) { rates_.push_back(rate); }

    void judge(const std::string& name, double value, Bound bound, double target) {
        const bool isMet = bound == Bound::none || (bound == Bound::atMost ? value <= target : value >= target);
        const std::string goal = fmt::format("{} {:g}", bound == Bound::atMost ? "at most" : "at least", target);
        table_.push_back({name, fmt::format("{:.3g}", value), bound == Bound::none ? "" : goal, isMet ? "" : "MISSED"});
        allMet_ = allMet_ && isMet;
    }

    bool finish() {
        for (const auto& [numerator, denominator, bound, target, overhead] : ratios_) {
            if (!milliseconds_.contains(numerator) || !milliseconds_.contains(denominator)) continue;
            const double common = milliseconds_[overhead];
            judge(fmt::format("{} / {}", numerator, denominator),
                  (milliseconds_[numerator] - common) / (milliseconds_[denominator] - common), bound, target);
        }
        for (const auto& [name, things, count, target] : rates_)
            if (milliseconds_.contains(name))
                judge(fmt::format("{}, {} a second", name, things), 1e3 * count() / milliseconds_[name], Bound::atLeast,
                      target);
        rates_.clear();  // They hold a device.
        std::cout << '\n' << aligned(table_);
        return allMet_;
    }

  private:
    std::map<std::string, double> milliseconds_;
    std::vector<Ratio> ratios_;
    std::vector<Rate> rates_;
    TextTable table_{{"figure", "measured", "target"}};
    bool allMet_ = true;
};

Results& results() {
    static Results all;
    return all;
}

}  // namespace

void time(const std::string& name, const std::function<std::function<void()>()>& prepare) {
    const auto body = [prepare, work = std::make_shared<std::function<void()>>()](benchmark::State& state) {
        if (!*work) *work = prepare();
        (*work)();
        while (state.KeepRunning()) (*work)();
    };
    benchmark::RegisterBenchmark(name.c_str(), body)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond)
        ->MinTime(0.05)
        ->Repetitions(5);
}

void timeOnce(const std::string& name, const std::function<void()>& before, const std::function<void()>& work,
              const std::function<void()>& after) {
    const auto body = [=](benchmark::State& state) {
        before();
        while (state.KeepRunning()) work();
        after();
    };
    benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime()->Unit(benchmark::kMillisecond)->Iterations(1);
}

void ratio(const std::string& numerator, const std::string& denominator, Bound bound, double target,
           const std::string& overhead) {
    results().add(Ratio{numerator, denominator, bound, target, overhead});
}

void rate(const std::string& name, const std::string& things, const std::function<double()>& count, double target) {
    results().add(Rate{name, things, count, target});
}

void agreement(const std::string& name, double difference, double limit) {
    results().judge(name, difference, Bound::atMost, limit);
}

}  // namespace kerato::bench

int main(int argc, char** argv) try {
    using namespace kerato::bench;
    kerato::keepFreedMemory();
    benchmark::Initialize(&argc, argv);
    addCpuBenchmarks();
    addScalingBenchmarks();
    addLargeFileBenchmarks("cpu");
    addGpuBenchmarks();
    benchmark::RunSpecifiedBenchmarks(&results());
    const bool allMet = results().finish();
    benchmark::ClearRegisteredBenchmarks();  // They hold GPU memory, which must go before CUDA does.
    return allMet ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

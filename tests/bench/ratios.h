// Most targets are ratios between timings of one run, so that they mean the same on any machine. A rate is not.
#pragma once

#include <functional>
#include <string>

namespace kerato::bench {

/// Registers work to be timed by the wall clock. `prepare` runs once, and only if the work is going to be timed.
void time(const std::string& name, const std::function<std::function<void()>()>& prepare);

/// For work that takes a minute. What comes before and after it is not timed.
void timeOnce(const std::string& name, const std::function<void()>& before, const std::function<void()>& work,
              const std::function<void()>& after);

enum class Bound : unsigned char { none, atMost, atLeast };

/// After the run, prints the time of `numerator` over that of `denominator`, if both were timed. The time of
/// `overhead` is taken off each.
void ratio(const std::string& numerator, const std::string& denominator, Bound bound = Bound::none, double target = 0,
           const std::string& overhead = "");

/// After the run, prints how many things a second the named work did, given how many it does each time.
void rate(const std::string& name, const std::string& things, const std::function<double()>& count, double target);

/// A baseline counts only if it computes the same thing. This prints the difference, and fails the run past the limit.
void agreement(const std::string& name, double difference, double limit);

void addCpuBenchmarks();
void addSplitSumBenchmarks();
void addScalingBenchmarks();
void addLargeFileBenchmarks(const std::string& device);
void addGpuBenchmarks();

}  // namespace kerato::bench

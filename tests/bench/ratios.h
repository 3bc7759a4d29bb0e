// Targets are ratios between timings of one run, so that they mean the same on any machine.
#pragma once

#include <functional>
#include <string>

namespace kerato::bench {

/// Registers work to be timed by the wall clock. `prepare` runs once, and only if the work is going to be timed.
void time(const std::string& name, const std::function<std::function<void()>()>& prepare);

enum class Bound : unsigned char { none, atMost, atLeast };

/// After the run, prints the time of `numerator` over that of `denominator`, if both were timed.
void ratio(const std::string& numerator, const std::string& denominator, Bound bound = Bound::none, double target = 0);

/// After the run, prints how many things a second the named work did, given how many it does each time.
void rate(const std::string& name, const std::string& things, const std::function<double()>& count, double target);

/// A baseline counts only if it computes the same thing. This prints the difference, and fails the run past the limit.
void agreement(const std::string& name, double difference, double limit);

void addCpuBenchmarks();
void addGpuBenchmarks();

}  // namespace kerato::bench

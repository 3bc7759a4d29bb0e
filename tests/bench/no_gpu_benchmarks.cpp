#include <iostream>

#include "tests/bench/ratios.h"

void kerato::bench::addGpuBenchmarks() {
    std::cout << "SKIPPED the GPU benchmarks: this build has no CUDA\n";
}

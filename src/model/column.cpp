#include "model/column.h"

#include <exception>

namespace kerato {

void forEachRun(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    constexpr std::size_t run = 4096;
    if (count <= 2 * run) {
        work(0, count);
        return;
    }

    // The first run's failure is the one to report, however many threads there are.
    std::vector<std::exception_ptr> failures((count + run - 1) / run);
#pragma omp parallel for
    for (std::size_t i = 0; i < failures.size(); ++i) {
        try {
            work(i * run, std::min((i + 1) * run, count));
        } catch (...) {
            failures[i] = std::current_exception();
        }
    }
    for (const std::exception_ptr& failure : failures)
        if (failure) std::rethrow_exception(failure);
}

}  // namespace kerato

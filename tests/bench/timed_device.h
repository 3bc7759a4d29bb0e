// A device that keeps the time spent in its kernels, which is the least that a job could take.
#pragma once

#include <chrono>

#include "model/device.h"

namespace kerato::bench {

template <class Work>
double secondsOf(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class TimedDevice final : public Device {
  public:
    explicit TimedDevice(Device& inner) : inner_(inner), probe_(inner.borrow(sizeof(float))) {}
    TimedDevice(const TimedDevice&) = delete;
    TimedDevice& operator=(const TimedDevice&) = delete;
    ~TimedDevice() override {
        releaseSpares();
        inner_.giveBack(probe_);
    }

    double kernelSeconds() const { return seconds_; }

    std::string description() const override { return inner_.description(); }
    bool sharesHostMemory() const override { return inner_.sharesHostMemory(); }
    int hostThreads() const override { return inner_.hostThreads(); }
    void upload(void* to, const void* from, std::size_t bytes) override { inner_.upload(to, from, bytes); }
    void download(void* to, const void* from, std::size_t bytes) override { inner_.download(to, from, bytes); }

    void run(const Formula& formula, const Pointwise& work) override {
        timed([&] { inner_.run(formula, work); });
    }
    void run(const CosineSums& work) override {
        timed([&] { inner_.run(work); });
    }

    std::vector<double> run(const GramMatrix& work) override {
        std::vector<double> sums;
        timed([&] { sums = inner_.run(work); });
        return sums;
    }

  private:
    /// A download waits for the work.
    template <class Work>
    void timed(const Work& work) {
        seconds_ += secondsOf([&] {
            work();
            float value = 0;
            inner_.download(&value, probe_.data, sizeof value);
        });
    }

    void* allocate(std::size_t bytes, Memory memory) override {
        const Allocation block = inner_.borrow(bytes, memory);
        borrowed_[block.data] = block;
        return block.data;
    }

    void release(const Allocation& block) override { inner_.giveBack(borrowed_.extract(block.data).mapped()); }

    Device& inner_;
    Allocation probe_;
    std::map<void*, Allocation> borrowed_;
    double seconds_ = 0;
};

}  // namespace kerato::bench

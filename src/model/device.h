// Something that runs kernels: the CPU's threads, or a GPU.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "model/formulas.h"
#include "model/kernels.h"

namespace kerato {

class Device {
  public:
    /// `download` is memory of the host that the device copies into fastest.
    enum class Memory : unsigned char { own, download };

    struct Allocation {
        void* data;
        std::size_t bytes;
        Memory memory;
    };

    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    /// For example "CPU (2 threads, avx2)".
    virtual std::string description() const = 0;

    /// Whether the host can read and write this device's memory in place.
    virtual bool sharesHostMemory() const = 0;

    /// How many host threads may work on its results.
    virtual int hostThreads() const = 0;

    virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
    virtual void download(void* to, const void* from, std::size_t bytes) = 0;

    /// Work runs in the order given, and may still be running on return. A download waits for it.
    virtual void run(const Formula& formula, const Pointwise& work) = 0;
    virtual void run(const CosineSums& work) = 0;

    /// The lower triangle, summed in an order that does not depend on the number of threads.
    virtual std::vector<double> run(const GramMatrix& work) = 0;

    /// Memory is kept for the next slab, because fresh pages cost more than the values that go into them.
    Allocation borrow(std::size_t bytes, Memory memory = Memory::own);
    void giveBack(const Allocation& block);

  protected:
    virtual void* allocate(std::size_t bytes, Memory memory) = 0;
    virtual void release(const Allocation& block) = 0;

    /// A device's destructor calls this.
    void releaseSpares();

  private:
    std::multimap<std::pair<Memory, std::size_t>, Allocation> spares_;
    std::size_t spareBytes_ = 0;
};

}  // namespace kerato

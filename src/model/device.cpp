#include "model/device.h"

namespace kerato {

Device::Allocation Device::borrow(std::size_t bytes, Memory memory) {
    const auto spare = spares_.lower_bound({memory, bytes});
    if (spare != spares_.end() && spare->first <= std::pair(memory, 2 * bytes)) {
        const Allocation block = spare->second;
        spareBytes_ -= block.bytes;
        spares_.erase(spare);
        return block;
    }
    // Repeated work stops missing, so this only keeps work of changing sizes from piling up blocks.
    constexpr std::size_t mostSpareBytes = std::size_t{32} << 20;
    if (spareBytes_ > mostSpareBytes) releaseSpares();
    return {allocate(bytes, memory), bytes, memory};
}

void Device::giveBack(const Allocation& block) {
    spares_.emplace(std::pair(block.memory, block.bytes), block);
    spareBytes_ += block.bytes;
}

void Device::releaseSpares() {
    for (const auto& [key, block] : spares_) release(block);
    spares_.clear();
    spareBytes_ = 0;
}

}  // namespace kerato

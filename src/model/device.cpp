#include "model/device.h"

namespace kerato {

Device::Allocation Device::borrow(std::size_t bytes) {
    const auto spare = spares_.lower_bound(bytes);
    if (spare != spares_.end() && spare->first <= 2 * bytes) {
        const Allocation block{spare->second, spare->first};
        spareBytes_ -= block.bytes;
        spares_.erase(spare);
        return block;
    }
    // Repeated work stops missing, so this only keeps work of changing sizes from piling up blocks.
    constexpr std::size_t mostSpareBytes = std::size_t{32} << 20;
    if (spareBytes_ > mostSpareBytes) releaseSpares();
    return {allocate(bytes), bytes};
}

void Device::giveBack(const Allocation& block) {
    spares_.emplace(block.bytes, block.data);
    spareBytes_ += block.bytes;
}

void Device::releaseSpares() {
    for (const auto& [bytes, data] : spares_) release(data);
    spares_.clear();
    spareBytes_ = 0;
}

}  // namespace kerato

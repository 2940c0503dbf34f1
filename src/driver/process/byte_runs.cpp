#include "driver/process/byte_runs.hpp"

#include <ranges>

namespace benchrvv {

ByteRuns::ByteRuns(const Tensor& tensor) : length_(tensor.bytes()) {
    // Only an input can overlap itself; whatever lies between its elements counts as part of it.
    if (!tensor.has_gaps() || tensor.block_count != 0 || tensor.overlaps_itself()) return;
    length_ = size_of(tensor.type);
    const std::vector<int> order = tensor.storage_order();
    for (const int dimension : std::views::reverse(order)) {
        const Loop loop{tensor.sizes[dimension], tensor.strides[dimension] * size_of(tensor.type)};
        if (loop.count == 1) continue;
        if (loops_.empty() && loop.bytes == length_) {
            length_ *= loop.count;
        } else {
            loops_.insert(loops_.begin(), loop);
        }
    }
}

std::int64_t ByteRuns::count() const {
    std::int64_t product = 1;
    for (const Loop& loop : loops_) product *= loop.count;
    return product;
}

void ByteRuns::for_each(const std::function<void(std::int64_t)>& visit) const {
    walk(0, 0, visit);
}

void ByteRuns::walk(std::size_t level, std::int64_t offset,
                    const std::function<void(std::int64_t)>& visit) const {
    if (level == loops_.size()) return visit(offset);
    for (std::int64_t index = 0; index < loops_[level].count; ++index) {
        walk(level + 1, offset + index * loops_[level].bytes, visit);
    }
}

}  // namespace benchrvv

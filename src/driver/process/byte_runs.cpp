#include "driver/process/byte_runs.hpp"

#include <ranges>

namespace benchrvv {

ByteRuns::ByteRuns(const Tensor& tensor) : length_(tensor.bytes()) {
    // Only an input can overlap itself; whatever lies between its elements counts as part of it.
    if (!tensor.has_gaps() || tensor.block_count != 0 || tensor.overlaps_itself()) return;
    length_ = size_of(tensor.type);
    const std::vector<int> order = tensor.storage_order();
    for (const int dimension : std::views::reverse(order)) {
        const Step step{tensor.sizes[dimension], tensor.strides[dimension] * size_of(tensor.type)};
        if (step.count == 1) continue;
        if (steps_.empty() && step.bytes == length_) {
            length_ *= step.count;
        } else {
            steps_.insert(steps_.begin(), step);
        }
    }
}

std::int64_t ByteRuns::count() const {
    std::int64_t product = 1;
    for (const Step& step : steps_) product *= step.count;
    return product;
}

void ByteRuns::for_each(const std::function<void(std::int64_t)>& visit) const {
    walk(0, 0, visit);
}

void ByteRuns::walk(std::size_t level, std::int64_t offset,
                    const std::function<void(std::int64_t)>& visit) const {
    if (level == steps_.size()) return visit(offset);
    for (std::int64_t index = 0; index < steps_[level].count; ++index) {
        walk(level + 1, offset + index * steps_[level].bytes, visit);
    }
}

}  // namespace benchrvv

#include "kernels/reduction/groups.hpp"

#include <algorithm>
#include <ranges>

#include "kernels/rounding.hpp"

namespace benchrvv::reduction {
namespace {

constexpr std::int64_t least_sample = 32;
constexpr std::int64_t sample_divisor = 32;

}  // namespace

Tensor groups_of(const Tensor& tensor, const Shape& shape) {
    // A block of a reduced dimension would only put padding between the groups.
    Tensor model = tensor;
    model.block_count = 0;
    for (const Block& block : tensor.inner_blocks()) {
        if (shape[block.dimension] != 1) model.blocks[model.block_count++] = block;
    }
    return make_tensor_like(DataType::f32, shape, model);
}

Tensor groups_along(const Tensor& tensor, int dimension) {
    Shape shape(tensor.rank, 1);
    shape[dimension] = tensor.sizes[dimension];
    return make_tensor(DataType::f32, shape);
}

float share_of(const Tensor& tensor, const Tensor& groups) {
    if (tensor.elements() == 0) return 0;
    return static_cast<float>(static_cast<double>(groups.elements()) /
                              static_cast<double>(tensor.elements()));
}

int innermost_of(const Tensor& tensor) {
    int innermost = 0;
    for (const int dimension : tensor.storage_order()) {
        if (tensor.sizes[dimension] > 1) innermost = dimension;
    }
    return innermost;
}

Tensor sample_of(const Tensor& tensor, const Tensor& groups) {
    Tensor sample = tensor;
    if (tensor.elements() == 0) return sample;
    const std::int64_t group_size = tensor.elements() / groups.elements();
    std::int64_t wanted = std::max(least_sample, group_size / sample_divisor);
    const std::vector<int> order = tensor.storage_order();
    for (const int dimension : std::views::reverse(order)) {
        if (groups.sizes[dimension] != 1) continue;
        const std::int64_t taken = std::min(tensor.sizes[dimension], wanted);
        sample.sizes[dimension] = taken;
        wanted = divide_up(wanted, taken);
    }
    return sample;
}

}  // namespace benchrvv::reduction

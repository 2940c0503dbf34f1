#include "driver/model/bound.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace benchrvv {
namespace {

// Long enough to fill any register group of 32-bit elements.
constexpr std::int64_t full_run = 256;
// Larger blocks are tiles of a matrix, and are cut with it.
constexpr std::int64_t max_kept_block = 64;

/// Whether a tensor that does not broadcast is contiguous along this dimension.
bool is_innermost(const Problem& problem, int dimension) {
    return std::ranges::any_of(problem.arguments(), [&](Argument argument) {
        const Tensor& tensor = problem.tensors[argument];
        return tensor.elements() == problem.elements() && tensor.strides[dimension] == 1;
    });
}

/// The nearest size to `wanted` that adds no padding.
std::int64_t in_whole_blocks(const Problem& problem, int dimension, std::int64_t wanted) {
    std::int64_t block = 1;
    for (const Argument argument : problem.arguments()) {
        block = std::lcm(block, problem.tensors[argument].block_size(dimension));
    }
    if (wanted >= block) return wanted - wanted % block;
    return block <= max_kept_block ? block : wanted;
}

Tensor cut(Tensor tensor, int dimension, std::int64_t size) {
    if (tensor.sizes[dimension] <= size) return tensor;
    if (tensor.extent() != tensor.padded_elements()) {
        tensor.sizes[dimension] = size;
        return tensor;
    }
    Shape shape = tensor.shape();
    shape[dimension] = size;
    for (Block& block : tensor.blocks) {
        if (block.dimension == dimension && block.size > size) block.size = static_cast<int>(size);
    }
    return make_tensor_like(tensor.type, shape, tensor);
}

}  // namespace

Problem bounded_problem(const Problem& problem, std::int64_t limit) {
    Problem bounded = problem;
    const Tensor& output = bounded.tensors[bounded.main_output()];
    const std::vector<int> order = output.storage_order();
    // Spare the innermost runs at first: a transpose has two, and one of them is outermost.
    for (const std::int64_t shortest_run : {full_run, std::int64_t{1}}) {
        for (const int dimension : order) {
            if (output.elements() <= limit) return bounded;
            const std::int64_t slice = output.elements() / output.sizes[dimension];
            const std::int64_t least = is_innermost(problem, dimension) ? shortest_run : 1;
            const std::int64_t size =
                in_whole_blocks(bounded, dimension, std::max(limit / slice, least));
            for (const Argument argument : bounded.arguments()) {
                bounded.tensors[argument] = cut(bounded.tensors[argument], dimension, size);
            }
        }
    }
    return bounded;
}

}  // namespace benchrvv

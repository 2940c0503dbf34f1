#include "backend/call/forms/shared.hpp"

namespace benchrvv::call {

/// Weights that vary along one dimension make it the columns.
Form form_of(const Problem& problem, const Prelu& /*operation*/) {
    const Tensor& weights = problem.tensors[Argument::weights];
    const bool is_whole = weights.shape() == problem.tensors[Argument::src].shape();
    for (int dimension = 0; dimension < weights.rank; ++dimension) {
        if (weights.sizes[dimension] > 1 && weights.sizes[dimension] == weights.elements()) {
            return {.arrangement = is_whole ? Arrangement::elementwise : Arrangement::rows,
                    .axis = dimension};
        }
    }
    const std::optional<Sizes> sizes = sizes_of_one_channel(problem.tensors[Argument::src]);
    if (is_whole || weights.elements() > 1 || !sizes) return {};
    return {.arrangement = Arrangement::rows, .sizes = sizes};
}

}  // namespace benchrvv::call

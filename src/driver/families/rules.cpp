#include "driver/families/rules.hpp"

#include <array>

#include "driver/data/elementwise.hpp"
#include "reference/walk.hpp"

namespace benchrvv {
namespace {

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

const Rules& rules_of(const Problem& problem) {
#define BENCHRVV_RULES_ADDRESS(Type, name) &name##_rules(),
    static const std::array all{BENCHRVV_FAMILIES(BENCHRVV_RULES_ADDRESS)};
    return problem.custom ? custom_rules() : *all.at(problem.operation.index());
}

Problem Rules::cropped(const Problem& problem, int dimension, std::int64_t size) const {
    Problem part = problem;
    for (const Argument argument : problem.arguments()) {
        part.tensors[argument] = cut(problem.tensors[argument], dimension, size);
    }
    return part;
}

Tensor Rules::value_order(const Problem& problem, Argument argument) const {
    return reference::logical_indices(problem.tensors[argument]);
}

int ElementwiseRules::hunting_variants(const Problem& problem) const {
    return elementwise_variants(problem, hints(problem));
}

void ElementwiseRules::fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const {
    fill_elementwise(problem, hints(problem), draw, inputs);
}

std::optional<Argument> ElementwiseRules::swept_argument(const Problem& problem) const {
    const Argument subject = hints(problem).subject;
    const bool is_function = problem.reads(subject) && !problem.writes(subject) &&
                             problem.tensors[subject].elements() == problem.elements() &&
                             problem.dropout.probability == 0;
    return is_function ? std::optional(subject) : std::nullopt;
}

}  // namespace benchrvv

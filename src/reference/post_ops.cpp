#include "reference/post_ops.hpp"

#include "reference/binary/steps.hpp"
#include "reference/eltwise/steps.hpp"

namespace benchrvv::reference {
namespace {

/// Applies one post-op. It takes arrays from its own copy of `Inputs`, so the next one reuses them.
struct PostOpApplier {
    std::size_t index;
    Contract contract;
    Inputs inputs;
    Values values;

    void operator()(const Sum& sum) {
        const Values old = inputs.fetch(Argument::dst, sum.type);
        if (sum.zero_point != 0) {
            const Value zero_point = maybe_rounded(exactly(sum.zero_point));
            for (Value& value : old) value = value - zero_point;
        }
        multiply_by(old, sum.scale);
        apply_binary(BinaryAlgorithm::add, values, old, {});
    }

    void operator()(const Eltwise& eltwise) const { apply_post_op(eltwise, values, contract); }

    void operator()(BinaryAlgorithm algorithm) {
        apply_binary(algorithm, values, inputs.fetch(post_op_operand(index)),
                     inputs.fetch(post_op_condition(index)));
    }
};

}  // namespace

void apply_post_ops(const Problem& problem, Contract contract, const Inputs& inputs,
                    Values values) {
    for (std::size_t index = 0; index < problem.post_op_count; ++index) {
        std::visit(PostOpApplier{index, contract, inputs, values}, problem.post_op_list[index]);
    }
}

Approximation last_approximation(const Problem& problem, const Formula& formula) {
    if (!has_attributes(problem)) return formula.approximation;
    if (!problem.quantization(Argument::dst).is_identity()) return {};
    if (problem.post_op_count == 0) return {.ulp = formula.approximation.ulp};
    const auto* last = std::get_if<Eltwise>(&problem.post_ops().back());
    return {.ulp = last == nullptr ? 0 : allowed_ulps(*last)};
}

}  // namespace benchrvv::reference

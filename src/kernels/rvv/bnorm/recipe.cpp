// The passes of batch normalization, and their order.
#include "kernels/rvv/families.hpp"

#include <algorithm>

#include "kernels/reduction/groups.hpp"
#include "kernels/rvv/bnorm/passes.hpp"
#include "kernels/rvv/padding.hpp"

namespace benchrvv::rvv::bnorm {
namespace {

using enum Argument;
using reduction::Pass;

Extras extras_of(const Problem& problem, const Bnorm& bnorm) {
    Extras extras{.adds = bnorm.add_relu,
                  .has_workspace = problem.has(workspace),
                  .rectifies = bnorm.relu || bnorm.add_relu,
                  .given_statistics = bnorm.given_statistics};
    if (!extras.rectifies && problem.post_op_count > 0) {
        const float slope = std::get<Eltwise>(problem.post_ops().front()).alpha;
        extras.rectifies = slope == 0;
        if (slope != 0) extras.slope = slope;
    }
    return extras;
}

/// The argument with the second of the problem's two layouts. src has the first.
Argument second_layout(const Problem& problem) {
    return problem.is_backward() ? diff_dst : dst;
}

/// Counts the padding of the channels as channels, if both layouts have the same. They hold zeros
/// and get coefficients of zero, so this keeps blocks whole and writes the zeros that are due.
Problem with_whole_blocks(Problem problem) {
    const std::int64_t padded = problem.tensors[src].padded_size(1);
    if (problem.tensors[second_layout(problem)].padded_size(1) != padded) return problem;
    for (const Argument argument : problem.arguments()) {
        Tensor& tensor = problem.tensors[argument];
        tensor.sizes[1] = tensor.padded_size(1);
    }
    return problem;
}

Channels channels_of(const Tensor& tensor, float epsilon) {
    return {tensor.sizes[1], reduction::share_of(tensor, reduction::groups_along(tensor, 1)),
            epsilon};
}

class Normalization : ChannelPasses {
public:
    /// `whole` is the problem after `with_whole_blocks`. The passes walk its tensors.
    Normalization(const Problem& problem, const Problem& whole, const Bnorm& bnorm)
        : ChannelPasses(extras_of(problem, bnorm), whole.tensors[src].sizes[1], problem.threads),
          channels_(channels_of(problem.tensors[src], bnorm.epsilon)) {
        const Tensor& input = whole.tensors[src];
        const Tensor groups = reduction::groups_along(input, 1);
        const reduction::Layouts layouts{input, whole.tensors[second_layout(whole)], groups};
        if (problem.is_backward()) {
            plan_backward(problem, layouts);
            return;
        }
        if (!bnorm.given_statistics) {
            statistics.emplace(input, groups, normalization::Method::centred, pool.size());
        }
        transforming = Pass(layouts, normalizing_loops(input.type, extras), pool.size());
    }

    void run(const Buffers& buffers) {
        if (channels_.count == 0) return;
        const reduction::Operands operands = operands_of(buffers);
        auto* means = operands.tensor<float>(mean);
        auto* variances = operands.tensor<float>(var);
        if (statistics) {
            // The caller's arrays have no room for the channels of padding.
            statistics->measure(pool, buffers, coefficients.mean, scratch.front());
            if (means != nullptr) {
                normalization::scale_values(channels_.count, coefficients.mean, 1, means);
                normalization::scale_values(channels_.count, scratch.front(), 1, variances);
            }
            means = coefficients.mean;
            variances = scratch.front();
        }
        set_coefficients(channels_, buffers, means, variances, coefficients);
        sum_gradients(operands, channels_, buffers);
        transforming.run(pool, operands);
    }

private:
    Channels channels_;
};

bool is_relu(const PostOp& post_op) {
    const auto* const eltwise = std::get_if<Eltwise>(&post_op);
    return eltwise != nullptr && forward_form(eltwise->algorithm) == EltwiseAlgorithm::relu;
}

}  // namespace
}  // namespace benchrvv::rvv::bnorm

namespace benchrvv::rvv {

Kernel prepare(const Problem& problem, const Bnorm& /*operation*/) {
    const Argument other = bnorm::second_layout(problem);
    if (problem.tensors[Argument::src].type != problem.tensors[other].type) {
        return unsupported("Case not supported: bnorm has one data type");
    }
    if (problem.post_op_count > (problem.is_backward() ? 0 : 1) ||
        !std::ranges::all_of(problem.post_ops(), bnorm::is_relu)) {
        return unsupported("Case not supported: the only post-op of bnorm is one relu, forward");
    }
    const Problem whole = bnorm::with_whole_blocks(problem);
    return with_zeroed_padding(whole,
                               reduction::kernel_of<bnorm::Normalization>(
                                   "rvv:bnorm", problem, whole, std::get<Bnorm>(problem.operation)),
                               zero_rows);
}

}  // namespace benchrvv::rvv

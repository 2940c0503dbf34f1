#include "backend/onednn/translate.hpp"

#include <oneapi/dnnl/dnnl_debug.h>

#include <algorithm>
#include <string>

#include "kernels/same_layout.hpp"

namespace benchrvv::onednn {
namespace {

using dnnl::memory;

bool steps_alike(const Tensor& tensor, const memory::dims& strides) {
    Tensor other = tensor;
    std::ranges::copy(strides, other.strides.begin());
    return same_layout(tensor, other);
}

/// The public interface knows a blocked layout only as one of its enumerated tags.
memory::desc find_blocked(const Tensor& tensor) {
    std::string blocks;
    for (const Block& block : tensor.inner_blocks()) {
        blocks += std::to_string(block.size) + static_cast<char>('a' + block.dimension);
    }
    for (int tag = dnnl_a; tag < dnnl_format_tag_last; ++tag) {
        const std::string_view name = dnnl_fmt_tag2str(static_cast<dnnl_format_tag_t>(tag));
        if (name.size() != tensor.rank + blocks.size() || !name.ends_with(blocks)) continue;
        memory::desc candidate(tensor.shape(), translate(tensor.type),
                               static_cast<memory::format_tag>(tag), /*allow_empty=*/true);
        if (candidate && candidate.get_inner_nblks() == tensor.block_count &&
            (tensor.elements() == 0 || steps_alike(tensor, candidate.get_strides()))) {
            return candidate;
        }
    }
    throw dnnl::error(dnnl_unimplemented, "has no tag for this blocked layout");
}

dnnl::normalization_flags common_flags(const auto& norm) {
    using enum dnnl::normalization_flags;
    return (norm.given_statistics ? use_global_stats : none) | (norm.scale ? use_scale : none) |
           (norm.shift ? use_shift : none);
}

/// How a tensor of scales or zero points lies over the data.
struct Spread {
    /// A bit for each dimension along which it varies.
    int mask = 0;
    /// The elements that share a value along the last two dimensions; empty if none do.
    memory::dims groups;

    Spread(const Tensor& values, const Tensor& data) {
        for (int dimension = 0; dimension < data.rank; ++dimension) {
            const bool varies = values.sizes[dimension] > 1;
            mask |= static_cast<int>(varies) << dimension;
            groups.push_back(varies ? data.sizes[dimension] / values.sizes[dimension] : 1);
        }
        if (std::ranges::count(groups, 1) == data.rank) groups.clear();
        if (groups.size() > 2) groups.erase(groups.begin(), groups.end() - 2);
    }
};

}  // namespace

memory::data_type translate(DataType type) {
    using enum memory::data_type;
#define BENCHRVV_TYPE(name) name,
    constexpr std::array types{BENCHRVV_DATA_TYPES(BENCHRVV_TYPE)};
    return types.at(static_cast<std::size_t>(type));
}

memory::desc translate(const Tensor& tensor) {
    if (tensor.block_count != 0) return find_blocked(tensor);
    const memory::dims strides(tensor.strides.begin(), tensor.strides.begin() + tensor.rank);
    return {tensor.shape(), translate(tensor.type), strides};
}

dnnl::algorithm translate(EltwiseAlgorithm algorithm) {
    using enum dnnl::algorithm;
    constexpr auto eltwise_relu_dst = eltwise_relu_use_dst_for_bwd;
    constexpr auto eltwise_elu_dst = eltwise_elu_use_dst_for_bwd;
    constexpr auto eltwise_tanh_dst = eltwise_tanh_use_dst_for_bwd;
    constexpr auto eltwise_logistic_dst = eltwise_logistic_use_dst_for_bwd;
    constexpr auto eltwise_exp_dst = eltwise_exp_use_dst_for_bwd;
    constexpr auto eltwise_sqrt_dst = eltwise_sqrt_use_dst_for_bwd;
    constexpr auto eltwise_clip_v2_dst = eltwise_clip_v2_use_dst_for_bwd;
#define BENCHRVV_ELTWISE(name) eltwise_##name,
    constexpr std::array algorithms{BENCHRVV_ELTWISE_ALGORITHMS(BENCHRVV_ELTWISE)};
    return algorithms.at(static_cast<std::size_t>(algorithm));
}

dnnl::algorithm translate(BinaryAlgorithm algorithm) {
#define BENCHRVV_BINARY(name) dnnl::algorithm::binary_##name,
    constexpr std::array algorithms{BENCHRVV_BINARY_ALGORITHMS(BENCHRVV_BINARY)};
    return algorithms.at(static_cast<std::size_t>(algorithm));
}

dnnl::algorithm translate(SoftmaxAlgorithm algorithm) {
    if (algorithm == SoftmaxAlgorithm::softmax) return dnnl::algorithm::softmax_accurate;
    if (algorithm == SoftmaxAlgorithm::logsoftmax) return dnnl::algorithm::softmax_log;
    throw dnnl::error(dnnl_unimplemented, "keeps this algorithm out of its public interface");
}

dnnl::algorithm translate(ReductionAlgorithm algorithm) {
#define BENCHRVV_REDUCTION(name) dnnl::algorithm::reduction_##name,
    constexpr std::array algorithms{BENCHRVV_REDUCTION_ALGORITHMS(BENCHRVV_REDUCTION)};
    return algorithms.at(static_cast<std::size_t>(algorithm));
}

dnnl::algorithm translate(PoolAlgorithm algorithm) {
    using enum dnnl::algorithm;
    if (algorithm == PoolAlgorithm::max) return pooling_max;
    return algorithm == PoolAlgorithm::avg_p ? pooling_avg_include_padding
                                             : pooling_avg_exclude_padding;
}

dnnl::prop_kind translate(Direction direction) {
    using enum dnnl::prop_kind;
    // In the order of Direction.
    constexpr std::array kinds{forward_training, forward_inference, backward_data, backward};
    return kinds.at(static_cast<std::size_t>(direction));
}

dnnl::normalization_flags flags_of(const Bnorm& bnorm) {
    using enum dnnl::normalization_flags;
    dnnl::normalization_flags flags = common_flags(bnorm);
    if (bnorm.relu) flags |= fuse_norm_relu;
    if (bnorm.add_relu) flags |= fuse_norm_add_relu;
    return flags;
}

dnnl::normalization_flags flags_of(const Normalization& norm) {
    using enum dnnl::normalization_flags;
    return common_flags(norm) | (norm.root_mean_square ? rms_norm : none);
}

void set_varying_quantization(const Problem& problem, dnnl::primitive_attr& attributes) {
    using enum Argument;
    for (const Argument argument : {src_scales, dst_scales, src_zero_points, dst_zero_points}) {
        if (!problem.has(argument)) continue;
        const Tensor& values = problem.tensors[argument];
        const Spread spread(values, problem.tensors[src]);
        const int data =
            number_of(argument == src_scales || argument == src_zero_points ? src : dst);
        if (argument == src_scales || argument == dst_scales) {
            attributes.set_scales(data, spread.mask, spread.groups, translate(values.type));
        } else {
            attributes.set_zero_points(data, spread.mask, spread.groups, translate(values.type));
        }
    }
}

dnnl::post_ops post_ops_of(const Problem& problem) {
    dnnl::post_ops chain;
    for (std::size_t index = 0; index < problem.post_op_count; ++index) {
        const PostOp& step = problem.post_ops()[index];
        if (const auto* sum = std::get_if<Sum>(&step)) {
            const bool as_dst = sum->type == problem.tensors[Argument::dst].type;
            chain.append_sum(sum->scale, sum->zero_point,
                             as_dst ? memory::data_type::undef : translate(sum->type));
        } else if (const auto* eltwise = std::get_if<Eltwise>(&step)) {
            chain.append_eltwise(translate(eltwise->algorithm), eltwise->alpha, eltwise->beta);
        } else {
            const dnnl::algorithm algorithm = translate(std::get<BinaryAlgorithm>(step));
            const memory::desc operand = translate(problem.tensors[post_op_operand(index)]);
            if (const Argument condition = post_op_condition(index); problem.has(condition)) {
                chain.append_binary(algorithm, operand, translate(problem.tensors[condition]));
            } else {
                chain.append_binary(algorithm, operand);
            }
        }
    }
    return chain;
}

int number_of(Argument argument) {
    // In the order of Argument, as far as the translated families use it.
    constexpr std::array named{DNNL_ARG_SRC,
                               DNNL_ARG_SRC_1,
                               DNNL_ARG_SRC_2,
                               DNNL_ARG_DST,
                               DNNL_ARG_DIFF_DST,
                               DNNL_ARG_DIFF_SRC,
                               DNNL_ARG_DIFF_SRC_1,
                               DNNL_ARG_MEAN,
                               DNNL_ARG_VARIANCE,
                               DNNL_ARG_SCALE,
                               DNNL_ARG_SHIFT,
                               DNNL_ARG_DIFF_SCALE,
                               DNNL_ARG_DIFF_SHIFT,
                               DNNL_ARG_WORKSPACE,
                               DNNL_ARG_ATTR_DROPOUT_MASK,
                               DNNL_ARG_WEIGHTS,
                               DNNL_ARG_DIFF_WEIGHTS,
                               DNNL_ARG_ATTR_SCALES | DNNL_ARG_SRC,
                               DNNL_ARG_ATTR_SCALES | DNNL_ARG_DST,
                               DNNL_ARG_ATTR_ZERO_POINTS | DNNL_ARG_SRC,
                               DNNL_ARG_ATTR_ZERO_POINTS | DNNL_ARG_DST};
    static_assert(named.size() == static_cast<std::size_t>(Argument::dst_zero_points) + 1);
    const auto position = static_cast<std::size_t>(argument);
    if (argument < post_op_operand(0)) return named.at(position);
    const auto slot = static_cast<int>(position - names_of<Argument>.size());
    return DNNL_ARG_ATTR_MULTIPLE_POST_OP(slot / 2) |
           (slot % 2 == 0 ? DNNL_ARG_SRC_1 : DNNL_ARG_SRC_2);
}

}  // namespace benchrvv::onednn

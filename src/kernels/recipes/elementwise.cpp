// The steps of eltwise and binary problems, with their post-ops. Equal types without attributes
// take one step. Anything else goes through f32, one step at a time.
#include <algorithm>

#include "kernels/recipes/builder.hpp"
#include "kernels/with_type.hpp"

namespace benchrvv::rvv {
namespace {

using enum DataType;
using PostOps = std::span<const PostOp>;

bool is_plain_relu(const PostOp& post_op) {
    const auto* eltwise = std::get_if<Eltwise>(&post_op);
    return eltwise != nullptr && forward_form(eltwise->algorithm) == EltwiseAlgorithm::relu &&
           eltwise->alpha == 0;
}

bool is_clamp(const PostOp& post_op) {
    const auto* eltwise = std::get_if<Eltwise>(&post_op);
    return is_plain_relu(post_op) ||
           (eltwise != nullptr && (eltwise->algorithm == EltwiseAlgorithm::clip ||
                                   forward_form(eltwise->algorithm) == EltwiseAlgorithm::clip_v2));
}

/// One loop with every tensor of `type`, if any; always for f32.
Operation eltwise_operation(const Eltwise& eltwise, DataType type, int vlen) {
    if (Operation native = native_operation(eltwise, type); exists(native)) return native;
    if (size_of(type) == 1 && is_forward(eltwise.direction)) {
        return byte_operation(eltwise, type, vlen);
    }
    return with_type(type, [&](auto known) { return formula_operation<known>(eltwise); });
}

Value apply_eltwise(Builder& builder, const Eltwise& eltwise, const Value& x) {
    Value result = builder.apply(eltwise_operation(eltwise, x.type, builder.machine.vlen), {x});
    result.type = x.type;
    return result;
}

Value apply_sum(Builder& builder, const Sum& sum, const Value& value, bool relu) {
    Value old = builder.widened({sum.type, builder.output.tensor});
    if (sum.zero_point != 0) {
        const Eltwise shift{EltwiseAlgorithm::linear, 1, -static_cast<float>(sum.zero_point)};
        old = apply_eltwise(builder, shift, old);
    }
    return builder.apply(sum_operation({1, sum.scale, relu}, f32, f32, f32), {value, old});
}

/// Applies the first of `rest`, which is a tail of the problem's post-ops, and a ReLU after it if
/// that comes free.
Value apply_post_op(Builder& builder, const Value& value, PostOps& rest) {
    const PostOp& post_op = rest.front();
    const auto index = static_cast<std::size_t>(&post_op - builder.problem.post_op_list.data());
    const bool relu = rest.size() > 1 && is_plain_relu(rest[1]);
    rest = rest.subspan(1);
    if (const auto* eltwise = std::get_if<Eltwise>(&post_op)) {
        return apply_eltwise(builder, *eltwise, value);
    }
    if (const auto* sum = std::get_if<Sum>(&post_op)) {
        rest = rest.subspan(relu ? 1 : 0);
        return apply_sum(builder, *sum, value, relu);
    }
    const auto algorithm = std::get<BinaryAlgorithm>(post_op);
    std::vector inputs{value, builder.widened(builder.argument(post_op_operand(index)))};
    if (algorithm == BinaryAlgorithm::add && relu) {
        rest = rest.subspan(1);
        return builder.apply(sum_operation({.relu = true}, f32, f32, f32), inputs);
    }
    if (algorithm == BinaryAlgorithm::select) {
        inputs.push_back(builder.argument(post_op_condition(index)));
    }
    return builder.apply(binary_operation<f32>(algorithm), inputs);
}

/// Rounding is monotonic, so clamps at the end of a chain give the same on the stored type, where
/// they are cheaper.
void finish(Builder& builder, Value value, PostOps rest) {
    while (!std::ranges::all_of(rest, is_clamp)) value = apply_post_op(builder, value, rest);
    value = builder.converted(value, builder.output.type);
    for (const PostOp& clamp : rest)
        value = apply_eltwise(builder, std::get<Eltwise>(clamp), value);
}

Value apply_dropout(Builder& builder, const Value& value) {
    const Problem& problem = builder.problem;
    const Tensor logical = make_tensor(u8, problem.tensors[Argument::dst].shape());
    const Value kept = builder.add(pipeline::private_slot, logical);
    if (problem.has(Argument::dropout_mask)) {
        builder.copied(kept);
        builder.write(builder.argument(Argument::dropout_mask));
    }
    return builder.apply(dropout_operation(problem.dropout), {value, kept});
}

/// The algorithm that gives the same with its operands exchanged, if any.
std::optional<BinaryAlgorithm> mirrored(BinaryAlgorithm algorithm) {
    using enum BinaryAlgorithm;
    if (algorithm == sub || algorithm == div || algorithm == select) return {};
    if (algorithm == ge || algorithm == le) return algorithm == ge ? le : ge;
    if (algorithm == gt || algorithm == lt) return algorithm == gt ? lt : gt;
    return algorithm;
}

/// Loops have forms for a second operand that is broadcast or strided, but not for a first.
bool first_is_less_regular(const Problem& problem) {
    const auto rank = [&](Argument argument) {
        const Tensor& tensor = problem.tensors[argument];
        return std::pair(tensor.elements(),
                         tensor.strides == problem.tensors[Argument::dst].strides);
    };
    return rank(Argument::src) < rank(Argument::src1);
}

/// One loop for the operation and its scales, if any. It takes a ReLU off `rest` when it can.
Operation fused_binary(const Binary& binary, DataType left, DataType right, DataType result,
                       PostOps& rest) {
    using enum BinaryAlgorithm;
    const bool plain =
        binary.src_scale == 1 && binary.src1_scale == 1 && left == result && right == result;
    const bool relu = !is_integer(result) && !rest.empty() && is_plain_relu(rest.front());
    if ((binary.algorithm == add || binary.algorithm == sub) && (!plain || relu)) {
        const float right_scale = binary.algorithm == add ? binary.src1_scale : -binary.src1_scale;
        Operation sum = sum_operation({binary.src_scale, right_scale, relu}, left, right, result);
        if (relu && exists(sum)) rest = rest.subspan(1);
        return sum;
    }
    if (!plain)
        return binary.algorithm == mul ? product_operation(binary, left, right, result)
                                       : Operation{};
    return with_type(result, [&](auto known) { return binary_operation<known>(binary.algorithm); });
}

}  // namespace

void build(Builder& builder, const Eltwise& eltwise) {
    const Problem& problem = builder.problem;
    std::vector inputs{
        builder.argument(problem.has(Argument::src) ? Argument::src : Argument::dst)};
    if (problem.is_backward()) inputs.push_back(builder.argument(Argument::diff_dst));

    const bool drops = problem.dropout.probability > 0;
    const DataType type = builder.output.type;
    if (problem.post_op_count == 0 && !drops &&
        std::ranges::all_of(inputs, [&](const Value& input) { return input.type == type; })) {
        const Operation fused = eltwise_operation(eltwise, type, builder.machine.vlen);
        if (exists(fused)) return static_cast<void>(builder.apply(fused, inputs));
    }
    for (Value& input : inputs) input = builder.widened(input);
    const Value value = builder.apply(formula_operation<f32>(eltwise), inputs);
    finish(builder, drops ? apply_dropout(builder, value) : value, problem.post_ops());
}

void build(Builder& builder, const Binary& binary) {
    const Problem& problem = builder.problem;
    std::vector inputs{builder.argument(Argument::src), builder.argument(Argument::src1)};
    if (problem.has(Argument::cond)) inputs.push_back(builder.argument(Argument::cond));

    Binary form = binary;
    if (first_is_less_regular(problem)) {
        if (const auto algorithm = mirrored(binary.algorithm)) {
            form = {*algorithm, binary.src1_scale, binary.src_scale};
        } else if (binary.algorithm == BinaryAlgorithm::sub && !is_integer(inputs[0].type)) {
            form = {BinaryAlgorithm::add, -binary.src1_scale, binary.src_scale};
        }
        if (form != binary || mirrored(binary.algorithm)) std::swap(inputs[0], inputs[1]);
    }

    PostOps rest = problem.post_ops();
    DataType type = std::ranges::all_of(rest, is_clamp) ? builder.output.type : f32;
    Operation operation = fused_binary(form, inputs[0].type, inputs[1].type, type, rest);
    if (!exists(operation)) {
        inputs[0] = builder.widened(inputs[0], form.src_scale);
        inputs[1] = builder.widened(inputs[1], form.src1_scale);
        type = f32;
        operation = fused_binary({form.algorithm}, f32, f32, f32, rest);
    }
    Value value = builder.apply(operation, inputs);
    value.type = type;
    finish(builder, value, rest);
}

}  // namespace benchrvv::rvv

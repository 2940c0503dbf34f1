#include <benchrvv/problem.hpp>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace benchrvv {
namespace {

using enum Argument;

static_assert(std::is_trivially_copyable_v<Problem>);

std::size_t next_post_op(Problem& problem) {
    if (problem.post_op_count == max_post_ops) {
        throw std::invalid_argument("more than " + std::to_string(max_post_ops) + " post-ops");
    }
    return problem.post_op_count++;
}

/// An operation takes a parameter by having a member of that name.
void copy_quantization(const auto& from, auto& to) {
    if constexpr (requires { to.src_scale = from.src_scale; }) {
        to.src_scale = from.src_scale;
        to.src_zero_point = from.src_zero_point;
    }
    if constexpr (requires { to.src1_scale = from.src1_scale; }) {
        to.src1_scale = from.src1_scale;
        to.src1_zero_point = from.src1_zero_point;
    }
    if constexpr (requires { to.dst_scale = from.dst_scale; }) {
        to.dst_scale = from.dst_scale;
        to.dst_zero_point = from.dst_zero_point;
    }
}

/// Checks the scales and zero points, and drops the zero points of floats.
CallParameters checked(const Problem& problem, CallParameters parameters) {
    const auto check = [&](Argument argument, std::int32_t& zero_point) {
        if (!is_integer(problem.tensors[argument].type)) zero_point = 0;
        if (std::abs(std::int64_t{zero_point}) <= Quantization::largest_zero_point) return;
        throw std::invalid_argument("the zero point of " + argument_name(argument) +
                                    " is further from 0 than the limit of " +
                                    std::to_string(Quantization::largest_zero_point));
    };
    check(src, parameters.src_zero_point);
    check(src1, parameters.src1_zero_point);
    check(dst, parameters.dst_zero_point);
    // Kernels multiply by its reciprocal, which must be a normal number too.
    if (!(parameters.dst_scale >= 0x1p-126F && parameters.dst_scale <= 0x1p126F)) {
        throw std::invalid_argument("the scale of dst must be from 2^-126 to 2^126");
    }
    return parameters;
}

}  // namespace

std::string_view family_name(const Operation& operation) {
#define BENCHRVV_FAMILY_NAME(Type, name) #name,
    constexpr std::array names{BENCHRVV_FAMILIES(BENCHRVV_FAMILY_NAME)};
    return names.at(operation.index());
}

std::string argument_name(Argument argument) {
    if (argument < post_op_operand(0)) return std::string(name_of(argument));
    const std::size_t slot = static_cast<std::size_t>(argument) - names_of<Argument>.size();
    return "post_op" + std::to_string(slot / 2) + (slot % 2 == 0 ? "" : "_cond");
}

std::vector<Argument> Problem::arguments() const {
    std::vector<Argument> present;
    for (std::size_t index = 0; index < max_arguments; ++index) {
        if (has(static_cast<Argument>(index))) present.push_back(static_cast<Argument>(index));
    }
    return present;
}

Argument Problem::first_that(bool (Problem::*does)(Argument) const) const {
    for (std::size_t index = 0; index < Custom::max_buffers; ++index) {
        if ((this->*does)(custom_buffer(index))) return custom_buffer(index);
    }
    return custom_buffer(0);
}

const Custom& Problem::custom_part() const {
    if (!custom) throw std::logic_error("the problem is not a custom one");
    return *custom;
}

Custom& Problem::custom_part() {
    return const_cast<Custom&>(std::as_const(*this).custom_part());
}

std::string Problem::name(Argument argument) const {
    return custom ? declared(argument).name.data() : argument_name(argument);
}

Custom::Buffer Problem::declared(Argument argument) const {
    if (!custom) return {.alignment = size_of(tensors[argument].type), .is_passed = true};
    return custom->buffers.at(static_cast<std::size_t>(argument) - names_of<Argument>.size());
}

bool Problem::uses(DataType type) const {
    return std::ranges::any_of(arguments(),
                               [&](Argument argument) { return tensors[argument].type == type; });
}

Quantization Problem::quantization(Argument argument) const {
    const CallParameters all = parameters();
    if (argument == src) return {all.src_scale, all.src_zero_point};
    if (argument == src1) return {all.src1_scale, all.src1_zero_point};
    if (argument == dst) return {all.dst_scale, all.dst_zero_point};
    return {};
}

bool Problem::is_quantized() const {
    return !quantization(src).is_identity() || !quantization(src1).is_identity() ||
           !quantization(dst).is_identity();
}

bool Problem::takes_quantization() const {
    const auto has_scales = [](const auto& known) { return requires { known.dst_scale; }; };
    return !is_backward() && std::visit(has_scales, operation);
}

CallParameters Problem::parameters() const {
    CallParameters all{.dropout_seed = dropout.seed, .dropout_offset = dropout.offset};
    std::visit([&](const auto& known) { copy_quantization(known, all); }, operation);
    return all;
}

void Problem::add(Argument argument, Access how, const Tensor& tensor) {
    if (how != Access::read && tensor.overlaps_itself()) {
        throw std::invalid_argument("the strides of the output " + argument_name(argument) +
                                    " overlap");
    }
    access[argument] = how;
    tensors[argument] = tensor;
}

void Problem::set(const CallParameters& parameters) {
    if (takes_quantization()) {
        std::visit([&](auto& known) { copy_quantization(checked(*this, parameters), known); },
                   operation);
    }
    dropout.seed = parameters.dropout_seed;
    dropout.offset = parameters.dropout_offset;
}

void Problem::append(const Sum& sum) {
    if (size_of(sum.type) != size_of(tensors[dst].type)) {
        throw std::invalid_argument("the type of a sum post-op must be as wide as that of dst");
    }
    post_op_list[next_post_op(*this)] = sum;
    access[dst] = Access::read_write;
}

void Problem::append(const Eltwise& eltwise) {
    post_op_list[next_post_op(*this)] = eltwise;
}

void Problem::append(BinaryAlgorithm algorithm, const Tensor& operand,
                     const std::optional<Tensor>& condition) {
    if (condition.has_value() != (algorithm == BinaryAlgorithm::select)) {
        throw std::invalid_argument("select, and only select, takes a condition");
    }
    require_broadcast(operand, tensors[dst]);
    const std::size_t index = next_post_op(*this);
    post_op_list[index] = algorithm;
    add(post_op_operand(index), Access::read, operand);
    if (condition) {
        require_broadcast(*condition, tensors[dst]);
        add(post_op_condition(index), Access::read, *condition);
    }
}

}  // namespace benchrvv

#include <benchrvv/problem.hpp>

#include <algorithm>
#include <stdexcept>
#include <type_traits>

namespace benchrvv {
namespace {

using enum Argument;

static_assert(std::is_trivially_copyable_v<Problem>);

void require_broadcast(const Tensor& operand, const Tensor& output) {
    if (broadcast_shape(output.shape(), operand.shape()) != output.shape()) {
        throw std::invalid_argument("an operand is larger than the output");
    }
}

std::size_t next_post_op(Problem& problem) {
    if (problem.post_op_count == max_post_ops) {
        throw std::invalid_argument("more than " + std::to_string(max_post_ops) + " post-ops");
    }
    return problem.post_op_count++;
}

/// The same layout for another type. Strides count elements, so they carry over.
Tensor retyped(Tensor tensor, DataType type) {
    tensor.type = type;
    return tensor;
}

}  // namespace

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

bool Problem::uses(DataType type) const {
    return std::ranges::any_of(arguments(),
                               [&](Argument argument) { return tensors[argument].type == type; });
}

void Problem::add(Argument argument, Access how, const Tensor& tensor) {
    if (how != Access::read && tensor.overlaps_itself()) {
        throw std::invalid_argument("the strides of the output " + argument_name(argument) +
                                    " overlap");
    }
    access[argument] = how;
    tensors[argument] = tensor;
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

Problem make_problem(const Eltwise& eltwise, const Tensor& data) {
    Problem problem{.operation = eltwise};
    if (is_forward(eltwise.direction)) {
        problem.add(src, Access::read, data);
        problem.add(dst, Access::write, data);
    } else {
        problem.add(uses_dst(eltwise.algorithm) ? dst : src, Access::read, data);
        problem.add(diff_dst, Access::read, data);
        problem.add(diff_src, Access::write, data);
    }
    return problem;
}

Shape broadcast_shape(const Shape& left, const Shape& right) {
    if (left.size() != right.size()) {
        throw std::invalid_argument("shapes of different rank cannot broadcast");
    }
    Shape result = left;
    for (std::size_t dimension = 0; dimension < left.size(); ++dimension) {
        if (left[dimension] == 1) {
            result[dimension] = right[dimension];
        } else if (right[dimension] != 1 && right[dimension] != left[dimension]) {
            throw std::invalid_argument("the shapes cannot broadcast: dimension " +
                                        std::to_string(dimension) + " is " +
                                        std::to_string(left[dimension]) + " against " +
                                        std::to_string(right[dimension]) + ", and neither is 1");
        }
    }
    return result;
}

Problem make_problem(const Binary& binary, const Tensor& left, const Tensor& right,
                     const Tensor& output) {
    require_broadcast(left, output);
    require_broadcast(right, output);
    Problem problem{.operation = binary};
    problem.add(src, Access::read, left);
    problem.add(src1, Access::read, right);
    if (binary.algorithm == BinaryAlgorithm::select) {
        problem.add(cond, Access::read, retyped(left, DataType::s8));
    }
    problem.add(dst, Access::write, output);
    return problem;
}

Problem make_problem(const Bnorm& bnorm, const Tensor& input, const Tensor& output) {
    if (input.rank < 2 || input.shape() != output.shape()) {
        throw std::invalid_argument("bnorm needs a src and a dst of one shape, of rank 2 or more");
    }
    Shape channel_shape(input.rank, 1);
    channel_shape[1] = input.sizes[1];
    const Tensor channels = make_tensor(DataType::f32, channel_shape);
    const bool gated = bnorm.relu || bnorm.add_relu;

    Problem problem{.operation = bnorm};
    const auto add_if = [&](bool wanted, Argument argument, Access how, const Tensor& tensor) {
        if (wanted) problem.add(argument, how, tensor);
    };
    problem.add(src, Access::read, input);
    add_if(bnorm.scale, scale, Access::read, channels);
    if (is_forward(bnorm.direction)) {
        const bool training = bnorm.direction == Direction::training;
        const Access statistics = bnorm.given_statistics ? Access::read : Access::write;
        problem.add(dst, Access::write, output);
        add_if(bnorm.given_statistics || training, mean, statistics, channels);
        add_if(bnorm.given_statistics || training, var, statistics, channels);
        add_if(bnorm.shift, shift, Access::read, channels);
        add_if(bnorm.add_relu, src1, Access::read, input);
        add_if(gated && training, workspace, Access::write, retyped(output, DataType::u8));
    } else {
        const bool weights = bnorm.direction == Direction::backward_with_weights;
        problem.add(mean, Access::read, channels);
        problem.add(var, Access::read, channels);
        problem.add(diff_dst, Access::read, output);
        problem.add(diff_src, Access::write, input);
        add_if(bnorm.add_relu, diff_src1, Access::write, input);
        add_if(gated, workspace, Access::read, retyped(output, DataType::u8));
        add_if(weights && bnorm.scale, diff_scale, Access::write, channels);
        add_if(weights && bnorm.shift, diff_shift, Access::write, channels);
    }
    return problem;
}

}  // namespace benchrvv

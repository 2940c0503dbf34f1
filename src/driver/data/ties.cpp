#include "driver/data/ties.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "driver/data/coding.hpp"
#include "driver/data/places.hpp"
#include "driver/data/stock.hpp"
#include "reference/format.hpp"
#include "reference/reference.hpp"

namespace benchrvv {
namespace {

using namespace reference;

bool is_comparing(const PostOp& post_op) {
    const auto* algorithm = std::get_if<BinaryAlgorithm>(&post_op);
    return algorithm != nullptr && is_comparison(*algorithm);
}

/// Small whole numbers and a few halves: every type holds most of them, and most of their sums and
/// products too.
void fill_with_simple_values(const Problem& problem, Argument argument, void* data,
                             Random& random) {
    const Tensor& tensor = problem.tensors[argument];
    // A value that is broadcast decides many results, so it is one that survives any type and
    // scale.
    const bool is_broadcast = tensor.elements() < problem.elements() && !is_condition(argument);
    std::vector<double> values(std::min(tensor.elements(), stock_capacity));
    const Coding coding(problem, argument);
    for (double& value : values) {
        value =
            coding.shifted(is_broadcast ? random.pick(std::array{1, 2, 4})
                                        : random.integer(-4, 8) / (random.one_in(4) ? 2.0 : 1.0));
    }
    const Stock stock = encode_stock(tensor.type, values);
    fill_by_place(
        tensor, logical_indices(tensor), data,
        [bits = stock.data()](std::uint64_t place) { return bits[place % stock_capacity]; });
}

/// Makes about half the elements of an operand equal to what they will be compared with.
class TieMaker {
public:
    TieMaker(const Tensor& operand, void* data, Random& random)
        : operand_(operand), data_(static_cast<std::byte*>(data)), random_(random) {}

    /// `values` are those that the elements of `box` should have. The type may not hold them all.
    void offer(const Box& box, const PerElement<double>& values) {
        const DataType type = operand_.tensor().type;
        const std::int64_t first = operand_.first(box);
        const auto distances = operand_.distances(box);
        for (std::size_t index = 0; index < distances.size(); ++index) {
            const double value = values[index];
            if (format_of(type).round(value) != value || (made_any_ && random_.one_in(2))) continue;
            const std::uint32_t bits = encode(type, value);
            std::memcpy(data_ + (first + distances[index]) * size_of(type), &bits, size_of(type));
            made_any_ = true;
        }
    }

    [[nodiscard]] bool made_any() const { return made_any_; }

private:
    Locator operand_;
    std::byte* data_;
    Random& random_;
    bool made_any_ = false;
};

/// Gives elements of `target` the numbers of `source`. False if it can hold none of them.
bool tie_operands(const Problem& problem, Argument source, Argument target, const Buffers& inputs,
                  Random& random) {
    TieMaker maker(problem.tensors[target], inputs[target], random);
    Locator locator(problem.tensors[source]);
    const Coding from(problem, source);
    const Coding to(problem, target);
    PerElement<double> values;
    for_each_box(whole(problem.tensors[problem.main_output()]), [&](const Box& box) {
        load(locator, box, inputs[source], values);
        for_each_index(box.size(), [&](std::int64_t index) {
            values[index] = to.stored(from.number(values[index]));
        });
        maker.offer(box, values);
    });
    return maker.made_any();
}

/// The reference says which values reach the post-op: the results of the problem cut off before it.
void tie_post_op(const Problem& problem, std::uint32_t index, const Buffers& inputs,
                 Random& random) {
    const auto before = std::make_unique<Problem>(problem);
    before->post_op_count = index;
    for (std::uint32_t later = index; later < problem.post_op_count; ++later) {
        before->access[post_op_operand(later)] = before->access[post_op_condition(later)] =
            Access::none;
    }
    CallParameters unquantized = problem.parameters();
    unquantized.dst_scale = 1;
    unquantized.dst_zero_point = 0;
    before->set(unquantized);
    // An integer output would saturate them.
    if (!problem.reads(Argument::dst)) before->tensors[Argument::dst].type = DataType::f32;

    const Argument operand = post_op_operand(index);
    TieMaker maker(problem.tensors[operand], inputs[operand], random);
    evaluate(*before, inputs, [&](const Piece& piece) {
        if (piece.argument == Argument::dst) maker.offer(piece.box, piece.exact);
    });
}

}  // namespace

bool compares(const Problem& problem, const Hints& hints) {
    return hints.is_comparison || std::ranges::any_of(problem.post_ops(), is_comparing);
}

void fill_with_ties(const Problem& problem, const Hints& hints, Random random,
                    const Buffers& inputs) {
    for (const Argument argument : problem.arguments()) {
        if (problem.reads(argument))
            fill_with_simple_values(problem, argument, inputs[argument], random);
    }
    if (hints.is_comparison &&
        !tie_operands(problem, hints.subject, Argument::src1, inputs, random)) {
        tie_operands(problem, Argument::src1, hints.subject, inputs, random);
    }
    for (std::uint32_t index = 0; index < problem.post_op_count; ++index) {
        if (is_comparing(problem.post_ops()[index])) tie_post_op(problem, index, inputs, random);
    }
}

}  // namespace benchrvv

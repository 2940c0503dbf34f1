#include "reference/formula.hpp"

#include "reference/allowance.hpp"

namespace benchrvv::reference {
namespace {

bool has_attributes(const Problem& problem) {
    const auto* binary = std::get_if<Binary>(&problem.operation);
    return problem.post_op_count > 0 || problem.dropout.probability > 0 ||
           (binary != nullptr && (binary->src_scale != 1 || binary->src1_scale != 1));
}

/// Whether s32 must not pass through f32.
bool promises_exact_integers(const Problem& problem) {
    const auto is_s32 = [&](Argument argument) {
        return argument == Argument::cond || problem.tensors[argument].type == DataType::s32;
    };
    if (has_attributes(problem) || !std::ranges::all_of(problem.arguments(), is_s32)) return false;
    if (const auto* binary = std::get_if<Binary>(&problem.operation)) {
        return binary->algorithm != BinaryAlgorithm::div;
    }
    using enum EltwiseAlgorithm;
    const auto& eltwise = std::get<Eltwise>(problem.operation);
    const EltwiseAlgorithm form = forward_form(eltwise.algorithm);
    return form == abs || form == square || form == clip || form == clip_v2 ||
           (form == relu && eltwise.alpha == 0);
}

bool ends_with_approximation(const Problem& problem) {
    const auto* last = problem.post_op_count > 0 ? std::get_if<Eltwise>(&problem.post_ops().back())
                                                 : std::get_if<Eltwise>(&problem.operation);
    return last != nullptr && is_approximate(*last);
}

void scale(Values values, double factor) {
    if (factor == 1) return;
    for (Value& value : values) value = gated(exactly(factor), value);
}

}  // namespace

Formula::Formula(const Problem& problem)
    : problem_(problem),
      output_type_(problem.tensors[problem.main_output()].type),
      exact_integers_(promises_exact_integers(problem)),
      within_one_short_ulp_(size_of(output_type_) == 2 && ends_with_approximation(problem)) {}

bool Formula::is_copy() const {
    if (const auto* matrix = std::get_if<Matrix>(&problem_.operation)) {
        return reference::is_copy(matrix->operation);
    }
    return problem_.has(Argument::cond) && !has_attributes(problem_) && !is_integer(output_type_);
}

void Formula::compute(const Source& source, std::span<const double> kept, std::int64_t count,
                      Piece& piece) {
    source_ = &source;
    values_ = Values(first_).first(count);
    if (const auto* eltwise = std::get_if<Eltwise>(&problem_.operation)) operate(*eltwise);
    if (const auto* binary = std::get_if<Binary>(&problem_.operation)) operate(*binary);
    if (const auto* matrix = std::get_if<Matrix>(&problem_.operation)) operate(*matrix);
    if (problem_.dropout.probability > 0) drop(kept);
    for (std::size_t index = 0; index < problem_.post_op_count; ++index) {
        std::visit([&](const auto& step) { post_op(step, index); }, problem_.post_op_list[index]);
    }
    finish(piece);
}

Values Formula::fetch(Argument argument, PerElement<Value>& into, DataType type) {
    if (!problem_.reads(argument)) return {};
    (*source_)(argument, type, numbers_);
    const Values values = Values(into).first(values_.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = exactly(numbers_[index]);
    }
    if (type == DataType::s32) std::ranges::transform(values, values.begin(), maybe_rounded);
    return values;
}

Values Formula::fetch(Argument argument, PerElement<Value>& into) {
    return fetch(argument, into, problem_.tensors[argument].type);
}

void Formula::operate(const Eltwise& eltwise) {
    fetch(problem_.has(Argument::src) ? Argument::src : Argument::dst, first_);
    if (is_forward(eltwise.direction)) {
        apply_function(eltwise, values_);
    } else {
        apply_derivative(eltwise, values_, fetch(Argument::diff_dst, second_));
    }
}

void Formula::operate(const Binary& binary) {
    scale(fetch(Argument::src, first_), binary.src_scale);
    const Values right = fetch(Argument::src1, second_);
    scale(right, binary.src1_scale);
    apply_binary(binary.algorithm, values_, right, fetch(Argument::cond, third_));
}

void Formula::operate(const Matrix& matrix) {
    fetch(Argument::src, first_);
    apply_matrix(matrix, values_, fetch(Argument::src1, second_), fetch(Argument::dst, third_));
}

void Formula::drop(std::span<const double> kept) {
    const Value gain = exactly(1) / (exactly(1) - exactly(problem_.dropout.probability));
    for (std::size_t index = 0; index < values_.size(); ++index) {
        values_[index] = kept[index] == 0 ? exactly(0) : values_[index] * gain;
    }
}

void Formula::post_op(const Sum& sum, std::size_t /*index*/) {
    const Values old = fetch(Argument::dst, second_, sum.type);
    if (sum.zero_point != 0) {
        const Value zero_point = maybe_rounded(exactly(sum.zero_point));
        for (Value& value : old) value = value - zero_point;
    }
    scale(old, sum.scale);
    apply_binary(BinaryAlgorithm::add, values_, old, {});
}

void Formula::post_op(const Eltwise& eltwise, std::size_t /*index*/) {
    apply_post_op(eltwise, values_);
}

void Formula::post_op(BinaryAlgorithm algorithm, std::size_t index) {
    apply_binary(algorithm, values_, fetch(post_op_operand(index), second_),
                 fetch(post_op_condition(index), third_));
}

void Formula::finish(Piece& piece) {
    if (exact_integers_) {
        for (Value& value : values_) value = exactly(value.exact);
    }
    if (within_one_short_ulp_) {
        const Format format = format_of(output_type_);
        for (Value& value : values_) {
            // A step that is exact in f32, such as a limit of zero, stays exact.
            if (!value.is_point()) value.admit(widened(exactly(value.exact), 1, format));
        }
    }
    const bool holds_nan = !is_integer(output_type_);
    for (std::size_t index = 0; index < values_.size(); ++index) {
        const Value& value = values_[index];
        const bool bounded = value.has_numbers() && (holds_nan || !value.or_nan);
        piece.exact[index] = value.exact;
        piece.low[index] = bounded ? value.low : not_a_number;
        piece.high[index] = bounded ? value.high : not_a_number;
        piece.or_nan[index] = value.or_nan;
    }
    round_bounds(piece, std::ssize(values_), output_type_);
}

}  // namespace benchrvv::reference

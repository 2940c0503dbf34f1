#include "reference/binary/steps.hpp"
#include "reference/pointwise.hpp"
#include "reference/quantization.hpp"
#include "reference/tier.hpp"

namespace benchrvv::reference {
namespace {

using enum Argument;

/// A double holds every sum of two s32, but not every product or quotient. Those keep a trace of
/// what was lost, so that the rounding to the output's type is the only one that counts.
void apply_to_integers(BinaryAlgorithm algorithm, Values values, Operands right,
                       Operands conditions) {
    const auto each = [&](auto operation) {
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] = exactly(operation(values[index].exact, right[index].exact));
        }
    };
    if (algorithm == BinaryAlgorithm::mul) {
        each([](double a, double b) { return sticky(a * b, std::fma(a, b, -(a * b))); });
    } else if (algorithm == BinaryAlgorithm::div) {
        each([](double a, double b) { return sticky(a / b, std::fma(-(a / b), b, a) * b); });
    } else {
        apply_binary(algorithm, values, right, conditions);
        forbid_rounding(values);
    }
}

}  // namespace

void evaluate(const Problem& problem, const Binary& operation, const Request& request) {
    const auto holds_integers = [&](Argument argument) {
        return is_integer(problem.tensors[argument].type);
    };
    const bool plain = !has_attributes(problem);
    const bool exact = request.contract != Contract::lenient && plain && holds_integers(src) &&
                       holds_integers(src1);
    const auto apply = exact ? apply_to_integers : apply_binary;
    const bool sums =
        operation.algorithm == BinaryAlgorithm::add || operation.algorithm == BinaryAlgorithm::sub;
    const auto source = [&](Inputs& inputs, Argument argument) {
        const Values values = inputs.fetch(argument);
        dequantize(problem.quantization(argument), values);
        // Terms can cancel, so an allowance on their sum alone would not cover their errors.
        if (sums) allow_folded_scales(problem, values);
        return values;
    };
    const auto compute = [&](Inputs& inputs) {
        const Values left = source(inputs, src);
        const Values right = source(inputs, src1);
        compute_in_tier(problem, left, right,
                        [&] { apply(operation.algorithm, left, right, inputs.fetch(cond)); });
        return left;
    };
    const bool is_copy =
        plain && problem.has(cond) && !holds_integers(dst) && problem.precision == Tier::full;
    evaluate_pointwise(problem, {.compute = compute, .is_copy = is_copy}, request);
}

}  // namespace benchrvv::reference

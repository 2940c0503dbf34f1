#include "reference/pointwise.hpp"
#include "reference/quantization.hpp"

namespace benchrvv::reference {

void evaluate(const Problem& problem, const Reorder& /*operation*/, const Request& request) {
    using enum Argument;
    // Any further argument is an input of scales or of zero points.
    const bool plain = !has_attributes(problem) && problem.arguments().size() == 2;
    const bool stays_whole = plain && request.contract != Contract::lenient &&
                             problem.tensors[dst].type == DataType::s32;
    const auto compute = [&](Inputs& inputs) {
        const Values values = dequantized_source(problem, inputs);
        if (stays_whole) forbid_rounding(values);
        return values;
    };
    const bool is_copy = plain && !is_integer(problem.tensors[dst].type);
    evaluate_pointwise(problem, {.compute = compute, .is_copy = is_copy}, request);
}

}  // namespace benchrvv::reference

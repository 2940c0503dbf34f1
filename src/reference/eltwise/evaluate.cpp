#include "reference/eltwise/steps.hpp"
#include "reference/pointwise.hpp"
#include "reference/quantization.hpp"
#include "reference/tier.hpp"

namespace benchrvv::reference {
namespace {

/// Whether s32 must not pass through f32. The narrower integers lose nothing there.
bool is_exact_on_integers(const Problem& problem, const Eltwise& eltwise) {
    for (const Argument argument : {problem.main_input(), problem.main_output()}) {
        if (problem.tensors[argument].type != DataType::s32) return false;
    }
    if (has_attributes(problem)) return false;
    using enum EltwiseAlgorithm;
    const EltwiseAlgorithm form = forward_form(eltwise.algorithm);
    return form == abs || form == square || form == clip || form == clip_v2 ||
           (form == relu && eltwise.alpha == 0);
}

}  // namespace

void evaluate(const Problem& problem, const Eltwise& operation, const Request& request) {
    using enum Argument;
    const bool exact =
        request.contract != Contract::lenient && is_exact_on_integers(problem, operation);
    const Quantization source = problem.quantization(src);
    const auto compute = [&](Inputs& inputs) {
        const Values values = inputs.fetch(problem.has(src) ? src : dst);
        if (!source.is_identity()) {
            dequantize(source, values);
            compute_in_tier(problem, values, {},
                            [&] { apply_post_op(operation, values, request.contract); });
        } else if (is_forward(operation.direction)) {
            compute_in_tier(problem, values, {},
                            [&] { apply_function(operation, values, request.contract); });
        } else {
            apply_derivative(operation, values, inputs.fetch(diff_dst));
        }
        if (exact) forbid_rounding(values);
        return values;
    };
    const Approximation own{.ulp = allowed_ulps(operation), .is_only_error = true};
    evaluate_pointwise(problem, {.compute = compute, .approximation = own}, request);
}

}  // namespace benchrvv::reference

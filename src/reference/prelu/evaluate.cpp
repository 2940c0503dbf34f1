#include <memory>

#include "reference/pointwise.hpp"
#include "reference/reduction.hpp"

namespace benchrvv::reference {
namespace {

using enum Argument;

/// `value` where x is positive, and times the weight elsewhere. 0 times an infinity is 0 or NaN.
Value sloped(double x, const Value& value, const Value& weight) {
    if (x > 0) return value;
    return value.exact == 0 ? gated(value, weight) : gated(weight, value);
}

/// dst or diff_src.
Values main_output(Inputs& inputs, bool forward) {
    const Values results = inputs.fetch(src);
    const Values slopes = inputs.fetch(weights);
    const Values gradients = inputs.fetch(diff_dst);
    for (std::size_t index = 0; index < results.size(); ++index) {
        const Value x = results[index];
        if (forward) {
            results[index] = sloped(x.exact, x, slopes[index]);
            // ONNX leaves 0 as it is, and oneDNN multiplies it. Only a NaN weight tells them apart.
            if (x.exact == 0) results[index].admit(0);
        } else if (std::isnan(x.exact)) {
            results[index] = unspecified;
        } else {
            results[index] = sloped(x.exact, gradients[index], slopes[index]);
        }
    }
    return results;
}

/// diff_weights: the sum of min(src, 0) * diff_dst over the elements that share a weight.
class WeightGradients : public ReductionPass {
public:
    WeightGradients(const Problem& given, const Request& request)
        : ReductionPass(given, request, src, broadcast_axes(given.tensors[weights])) {}

private:
    void evaluate_group() override {
        sums_.clear(results);
        clear(undecided_);
        for_each_box(group.elements, [this](const Box& box) { add_up(box); });
        const bool holds_nan = !is_integer(problem.tensors[diff_weights].type);
        for (Index result = 0; result < results; ++result) {
            const bool may_be_nan = undecided_[result] > 0;
            const double error = sums_.sizes[result] * sums_.error(result);
            const bool may_overflow = sums_.sizes[result] + error > single.highest;
            piece.or_nan[result] = may_be_nan || may_overflow;
            errors_[result] =
                may_overflow || (may_be_nan && !holds_nan) ? infinity : error + length * underflow;
        }
        emit_column(diff_weights, sums_.values, errors_);
    }

    void add_up(const Box& box) {
        read(src, box, sources_);
        read(diff_dst, box, gradients_);
        for_each_index(box.size(), [this](Index at) {
            const double product = (sources_[at] > 0 ? 0 : sources_[at]) * gradients_[at];
            const bool zero_times_infinity =
                std::isnan(product) && !std::isnan(sources_[at]) && !std::isnan(gradients_[at]);
            terms_[at] = zero_times_infinity ? 0 : product;
            marks_[at] = zero_times_infinity ? 1 : 0;
        });
        const Runs runs(group, box);
        sums_.add(runs, [this](Index at) { return terms_[at]; });
        runs.add_to(undecided_, [this](Index at) { return marks_[at]; });
    }

    // For each element of a box.
    Numbers sources_, gradients_, terms_, marks_;
    Sums sums_{sum_bound};
    /// For each result: how many of its terms may be 0 or NaN, and its error.
    Numbers undecided_, errors_;
};

}  // namespace

void evaluate(const Problem& problem, const Prelu& operation, const Request& request) {
    const bool forward = is_forward(operation.direction);
    const auto compute = [forward](Inputs& inputs) { return main_output(inputs, forward); };
    evaluate_pointwise(problem, {.compute = compute}, request);
    if (!forward) std::make_unique<WeightGradients>(problem, request)->run();
}

}  // namespace benchrvv::reference

// What the forward pass would have left for a backward norm on inline values.
#include <algorithm>

#include "driver/families/norm/rules.hpp"
#include "reference/reference.hpp"
#include "reference/storage.hpp"

namespace benchrvv {
namespace {

using enum Argument;

const InlineValues* given(const Case& test_case, Argument argument) {
    const auto found = std::ranges::find(test_case.values, argument, &InlineValues::argument);
    return found == test_case.values.end() ? nullptr : &*found;
}

/// A forward problem on the same src, with f32 results and as yet no statistics.
Problem bare_forward_problem(const Problem& backward) {
    Problem forward;
    forward.add(src, Access::read, backward.tensors[src]);
    forward.add(dst, Access::write, make_tensor(DataType::f32, backward.tensors[src].shape()));
    return forward;
}

/// Runs a forward pass, and stores those of its outputs that the backward pass still needs.
void run_forward(const Case& test_case, const Problem& forward, const reference::Norm& norm,
                 const Buffers& inputs) {
    const Problem& backward = test_case.problem;
    const reference::Consumer keep = [&](const reference::Piece& piece) {
        if (!backward.reads(piece.argument) || given(test_case, piece.argument) != nullptr) return;
        reference::Locator locator(backward.tensors[piece.argument]);
        reference::store(locator, piece.box, inputs[piece.argument], piece.exact);
    };
    evaluate_norm(forward, norm, {{}, inputs, keep});
}

void derive_statistics(const Case& test_case, const reference::Norm& norm, const Buffers& inputs) {
    const Problem& backward = test_case.problem;
    Problem forward = bare_forward_problem(backward);
    for (const Argument statistic : {mean, var}) {
        if (backward.has(statistic))
            forward.add(statistic, Access::write, backward.tensors[statistic]);
    }
    run_forward(test_case, forward, norm, inputs);
}

void derive_mask(const Case& test_case, reference::Norm norm, Buffers inputs) {
    const Problem& backward = test_case.problem;
    Problem forward = bare_forward_problem(backward);
    for (const Argument input : {mean, var, scale}) {
        if (backward.has(input)) forward.add(input, Access::read, backward.tensors[input]);
    }
    forward.add(workspace, Access::write, backward.tensors[workspace]);
    std::vector<float> shifts(backward.tensors[mean].elements());
    if (const InlineValues* const own = given(test_case, shift)) {
        for (std::size_t channel = 0; channel < shifts.size(); ++channel) {
            shifts[channel] = static_cast<float>((*own->values)[channel % own->values->size()]);
        }
        forward.add(shift, Access::read, backward.tensors[mean]);
        inputs[shift] = shifts.data();
    }
    norm.operation.given_statistics = true;
    run_forward(test_case, forward, norm, inputs);
}

}  // namespace

void NormRules::follow_inline_values(const Case& test_case, const Buffers& inputs) const {
    const Problem& problem = test_case.problem;
    if (!problem.is_backward() || given(test_case, src) == nullptr) return;
    const reference::Norm norm = norm_of(problem);
    if (!norm.operation.given_statistics) derive_statistics(test_case, norm, inputs);
    if (problem.has(workspace)) derive_mask(test_case, norm, inputs);
}

}  // namespace benchrvv

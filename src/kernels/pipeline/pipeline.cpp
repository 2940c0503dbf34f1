#include "kernels/pipeline/pipeline.hpp"

#include <algorithm>
#include <cassert>

namespace benchrvv::pipeline {
namespace {

[[maybe_unused]] bool is_spent(const Value& value, const std::vector<ElementwiseStep>& steps) {
    const auto takes = [&](const ElementwiseStep& step) {
        return std::ranges::count(step.inputs, value) > 0;
    };
    return !value.tensor && std::ranges::any_of(steps, takes);
}

}  // namespace

Value Pipeline::add(std::size_t slot, const Tensor& tensor) {
    const auto index = static_cast<std::size_t>(std::ranges::find(slots, slot) - slots.begin());
    if (index == slots.size()) {
        // Enough for most pipelines, and tensors are slow to move.
        slots.reserve(3);
        tensors.reserve(3);
        slots.push_back(slot);
        tensors.push_back(tensor);
    }
    return {tensor.type, index};
}

Value Pipeline::apply(const Operation& operation, std::vector<Value> inputs, DataType result) {
    assert(!operation.variants.empty() && "the operation does not exist for these types");
    assert(inputs.size() < max_streams && "a step has too many inputs");
    assert(
        std::ranges::none_of(inputs, [&](const Value& input) { return is_spent(input, steps); }) &&
        "an earlier step has taken this result, and its memory is in use again");
    steps.push_back({operation, std::move(inputs), result});
    return {result, std::nullopt, steps.size() - 1};
}

void Pipeline::write(const Value& destination) {
    assert(!steps.empty() && destination.tensor && "only a step can write, and only to a tensor");
    assert(size_of(steps.back().result) == size_of(destination.type) && "a conversion is missing");
    steps.back().output = destination.tensor;
}

}  // namespace benchrvv::pipeline

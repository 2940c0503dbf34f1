// An element-wise computation as a list of steps. docs/pipeline.md follows one from here to the
// calls of vector loops, and defines the words that this folder uses.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <benchrvv/problem.hpp>

#include "kernels/pipeline/loop.hpp"

namespace benchrvv::pipeline {

// A slot is the number of a base address. The first slots are the arguments of the problem.

/// The thread's scratch memory.
inline constexpr std::size_t scratch_slot = max_arguments;
/// One tensor that the kernel owns.
inline constexpr std::size_t private_slot = max_arguments + 1;
inline constexpr std::size_t slot_count = max_arguments + 2;

/// A tensor of the pipeline, or else the result of a step. Only one later step may take a result.
struct Value {
    DataType type;
    std::optional<std::size_t> tensor;
    std::size_t step = 0;

    bool operator==(const Value&) const = default;
};

struct ElementwiseStep {
    Operation operation;
    std::vector<Value> inputs;
    DataType result;
    /// The tensor that takes the result, if any.
    std::optional<std::size_t> output;
};

struct Pipeline {
    /// The steps visit the elements of the first tensor, in its storage order.
    std::vector<Tensor> tensors;
    /// The slot of each tensor.
    std::vector<std::size_t> slots;
    std::vector<ElementwiseStep> steps;

    /// The tensor in `slot`, which is added unless the pipeline has it already.
    Value add(std::size_t slot, const Tensor& tensor);
    /// Adds a step, and gives its result.
    Value apply(const Operation& operation, std::vector<Value> inputs, DataType result);
    /// Has the last step write to a tensor.
    void write(const Value& destination);
};

}  // namespace benchrvv::pipeline

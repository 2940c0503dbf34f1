// An element-wise computation as a list of steps, and the kernel that runs it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <benchrvv/kernel.hpp>

#include "kernels/pipeline/loop.hpp"

namespace benchrvv::pipeline {

// The first slots are the arguments of the problem.

/// The thread's own tiles.
inline constexpr std::size_t scratch_slot = max_arguments;
/// One tensor that the kernel owns.
inline constexpr std::size_t private_slot = max_arguments + 1;
inline constexpr std::size_t slot_count = max_arguments + 2;

/// A tensor of the pipeline, or the result of a step, which lives for one tile and one use.
struct Value {
    DataType type;
    std::optional<std::size_t> tensor;
    std::size_t step = 0;
};

struct Step {
    Operation operation;
    std::vector<Value> inputs;
    DataType result;
    /// The tensor that takes the result, if any.
    std::optional<std::size_t> output;
};

struct Pipeline {
    /// The steps visit the elements of the first tensor, in its storage order.
    std::vector<Tensor> tensors;
    std::vector<std::size_t> slots;
    std::vector<Step> steps;

    Value add(std::size_t slot, const Tensor& tensor);
    Value apply(const Operation& operation, std::vector<Value> inputs, DataType result);
    /// Has the last step write to a tensor.
    void write(const Value& destination) { steps.back().output = destination.tensor; }
};

/// The kernel that runs the pipelines one after the other, each split among the threads, and
/// leaves zeros in the padding of every tensor that they write.
Kernel assemble(std::string description, std::vector<Pipeline> pipelines, int threads,
                const Machine& machine);

}  // namespace benchrvv::pipeline

// Builds the pipeline of a problem, step by step.
#pragma once

#include "kernels/pipeline/pipeline.hpp"
#include "kernels/rvv/operations.hpp"

namespace benchrvv::rvv {

using pipeline::Value;

inline bool exists(const Operation& operation) {
    return !operation.variants.empty();
}

class Builder : public pipeline::Pipeline {
public:
    Builder(const Problem& given, const pipeline::Machine& target)
        : problem(given), machine(target), output(argument(given.main_output())) {}

    Value argument(Argument which) {
        return add(static_cast<std::size_t>(which), problem.tensors[which]);
    }

    /// scale * value, as f32.
    Value widened(const Value& value, float scale = 1) {
        if (value.type == DataType::f32 && scale == 1) return value;
        return apply(widening(value.type, scale), {value}, DataType::f32);
    }

    Value converted(const Value& value, DataType type) {
        if (value.type == type) return value;
        return type == DataType::f32 ? widened(value)
                                     : apply(narrowing(type), {widened(value)}, type);
    }

    Value copied(const Value& value) {
        return apply(machine.moves_for(size_of(value.type)).copy, {value}, value.type);
    }

    const Problem& problem;
    const pipeline::Machine& machine;
    const Value output;
};

// Each leaves the result in the last step.
void build(Builder& builder, const Eltwise& eltwise);
void build(Builder& builder, const Binary& binary);
void build(Builder& builder, const Matrix& matrix);

/// The best loop for a forward algorithm from an 8-bit type to itself.
Operation byte_operation(const Eltwise& eltwise, DataType type, int vlen);

}  // namespace benchrvv::rvv

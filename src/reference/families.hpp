// What the files of the reference offer each other.
#pragma once

#include <cstdint>
#include <span>

#include "reference/interval.hpp"
#include "reference/reference.hpp"

namespace benchrvv::reference {

using Values = std::span<Value>;
using Operands = std::span<const Value>;

/// alpha * x + beta, fused or not.
Value affine(double x, double alpha, double beta);
/// factor * x ^ exponent.
Value scaled_power(double x, double factor, double exponent);

/// Replaces x by f(x).
void apply_function(const Eltwise& eltwise, Values values);
/// The same for an x that was computed, not loaded.
void apply_post_op(const Eltwise& eltwise, Values values);
/// Replaces x by gradient * f'(x).
void apply_derivative(const Eltwise& eltwise, Values values, Operands gradients);
/// Whether the contract allows an error of several ulp, not just that of each operation.
bool is_approximate(const Eltwise& eltwise);

/// Replaces x by `x OP right`. Only select reads the conditions.
void apply_binary(BinaryAlgorithm algorithm, Values values, Operands right, Operands conditions);

/// Replaces the first input by the result.
void apply_matrix(const Matrix& matrix, Values values, Operands second, Operands old_output);
bool is_copy(MatrixOperation operation);

/// Whether dropout keeps the element with this row-major index.
bool survives(const Dropout& dropout, std::uint64_t index);

/// Turns bounds on the f32 result into bounds on what is stored.
void round_bounds(Piece& piece, std::int64_t count, DataType type);

/// Every family in which an output element depends on one element of each input.
void evaluate_pointwise(const Problem& problem, const Buffers& inputs, const Consumer& consume);
void evaluate_bnorm_forward(const Problem& problem, const Buffers& inputs, const Consumer& consume,
                            Summation summation);
void evaluate_bnorm_backward(const Problem& problem, const Buffers& inputs, const Consumer& consume,
                             Summation summation);

}  // namespace benchrvv::reference

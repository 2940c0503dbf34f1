// From each kind of problem to its passes.
#pragma once

#include <functional>

#include <benchrvv/problem.hpp>

#include "kernels/scalar/program.hpp"
#include "kernels/thread_pool.hpp"

namespace benchrvv::scalar {

/// Writes every element of every output, but not their padding.
using Passes = std::function<void(ThreadPool&, const Buffers&)>;

Passes passes_of(const Problem& problem, const Eltwise& eltwise);
Passes passes_of(const Problem& problem, const Binary& binary);
Passes passes_of(const Problem& problem, const Bnorm& bnorm);
Passes passes_of(const Problem& problem, const Matrix& matrix);

/// Takes an f32 value through dropout and the post-ops to the main output.
void finish_value(Builder& builder, Slot value);

Passes single_pass(Builder& builder);

}  // namespace benchrvv::scalar

// The steps between a family's result and its store.
#pragma once

#include "reference/formula.hpp"
#include "reference/reference.hpp"

namespace benchrvv::reference {

void apply_post_ops(const Problem& problem, Contract contract, const Inputs& inputs, Values values);

/// That of the last step of all, be it a post-op or the formula, for an output of f32.
Approximation last_approximation(const Problem& problem, const Formula& formula);

}  // namespace benchrvv::reference

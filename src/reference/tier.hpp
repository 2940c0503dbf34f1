// What `Tier::fast` allows besides the full contract. docs/numerics.md states it.
#pragma once

#include <functional>

#include <benchrvv/problem.hpp>

#include "reference/interval.hpp"
#include "reference/reference.hpp"

namespace benchrvv::reference {

/// The fast tier's error, for an output of this type.
Approximation fast_approximation(DataType output);

/// Calls `operation`, which replaces `values` by its results, and loosens those as far as the
/// problem's tier allows. The fast tier promises nothing where a value, or its second operand if
/// there is one, is not finite.
void compute_in_tier(const Problem& problem, Values values, Operands second,
                     const std::function<void()>& operation);

}  // namespace benchrvv::reference

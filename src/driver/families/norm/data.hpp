#pragma once

#include <benchrvv/problem.hpp>

#include "driver/data/draw.hpp"
#include "reference/norm/norm.hpp"

namespace benchrvv {

/// The sets of hunting data: enough for every kind of population to come up, one of stretches,
/// and where sums are long, whole numbers.
int norm_variants(const Problem& problem, const reference::Norm& norm);

/// Writes the elements of every input.
void fill_norm(const Problem& problem, const reference::Norm& norm, const Draw& draw,
               const Buffers& inputs);

}  // namespace benchrvv

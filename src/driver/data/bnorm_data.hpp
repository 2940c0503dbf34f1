#pragma once

#include "driver/data/fill.hpp"
#include "driver/data/random.hpp"

namespace benchrvv {

/// Writes the elements of every input of a bnorm problem.
void fill_bnorm(const Problem& problem, DataKind kind, Random random, const Buffers& inputs);

}  // namespace benchrvv

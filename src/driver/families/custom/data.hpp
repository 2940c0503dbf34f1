// The sets of data for a kernel whose operation is not known. docs/custom.md lists them.
#pragma once

#include <benchrvv/problem.hpp>
#include "driver/data/draw.hpp"

namespace benchrvv {

/// The largest fraction that bf16 cannot add to 1.
inline constexpr double fine_step = 0x1p-8;

int custom_variants(const Problem& problem);

/// Writes every input, within the range that the problem has for it.
void fill_custom(const Problem& problem, const Draw& draw, const Buffers& inputs);

}  // namespace benchrvv

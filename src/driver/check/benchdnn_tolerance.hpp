// Thresholds no tighter than benchdnn's, for implementations that promise no more.
#pragma once

#include <benchrvv/problem.hpp>

#include "reference/reference.hpp"

namespace benchrvv {

/// Widens the bounds of a piece by what benchdnn allows that output.
void loosen_like_benchdnn(const Problem& problem, reference::Piece& piece);

}  // namespace benchrvv

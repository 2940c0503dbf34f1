// From what an f32 result may be to what may be stored in the output's type.
#pragma once

#include <cstdint>

#include "reference/interval.hpp"
#include "reference/reference.hpp"

namespace benchrvv::reference {

/// Rounds the first `count` bounds of a piece to the type. With `any_ties`, a bound that is a tie
/// is rounded outwards.
void round_bounds(Piece& piece, std::int64_t count, DataType type, bool any_ties);

/// Fills a piece with the values' bounds, rounded to the type.
void write_bounds(Operands values, DataType type, bool any_ties, Piece& piece);

}  // namespace benchrvv::reference

// What a piece's bounds mean for one element.
#pragma once

#include <cmath>
#include <cstdint>

#include "reference/format.hpp"
#include "reference/reference.hpp"

namespace benchrvv {

inline bool is_unspecified(const reference::Piece& piece, std::int64_t index) {
    return piece.low[index] == -reference::infinity && piece.high[index] == reference::infinity;
}

inline bool accepts(const reference::Piece& piece, std::int64_t index, double got) {
    if (std::isnan(got)) return piece.or_nan[index] || std::isnan(piece.low[index]);
    if (piece.signed_zeros && got == 0 && std::signbit(got) != std::signbit(piece.exact[index])) {
        return false;
    }
    return piece.low[index] <= got && got <= piece.high[index];
}

}  // namespace benchrvv

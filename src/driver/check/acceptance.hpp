// What a piece's bounds mean for one element.
#pragma once

#include <cmath>
#include <cstdint>

#include "reference/format.hpp"
#include "reference/reference.hpp"
#include "reference/storage.hpp"

namespace benchrvv {

#define BENCHRVV_MISMATCH_KINDS(X) X(unwritten) X(nan) X(infinity) X(out_of_tolerance)
BENCHRVV_NAMED_ENUM(MismatchKind, BENCHRVV_MISMATCH_KINDS);

/// What an element is called if it is wrong: whether a NaN or an infinity is on either side.
inline MismatchKind mismatch_kind(const reference::Piece& piece, std::int64_t index, double got) {
    const double low = piece.low[index];
    if (std::isnan(got) || std::isnan(low) || std::isnan(piece.exact[index]))
        return MismatchKind::nan;
    const bool expects_infinity =
        std::isinf(piece.exact[index]) || (std::isinf(low) && low == piece.high[index]);
    return std::isinf(got) || expects_infinity ? MismatchKind::infinity
                                               : MismatchKind::out_of_tolerance;
}

/// Whether each element of `output` has one element of `input` at its coordinates.
inline bool lies_under(const Tensor& input, const Tensor& output) {
    for (int dimension = 0; dimension < output.rank; ++dimension) {
        if (input.sizes[dimension] != 1 && input.sizes[dimension] != output.sizes[dimension])
            return false;
    }
    return true;
}

/// A zero in place of a result below the normal range of f32.
inline bool is_flushed(double exact, double got) {
    return got == 0 && std::abs(exact) < reference::smallest_normal;
}

inline double poison_value(DataType type, std::byte poison) {
    const std::uint64_t bits = std::to_integer<std::uint64_t>(poison) * 0x0101'0101'0101'0101;
    double value = 0;
    reference::load(type, &bits, {&value, 1});
    return value;
}

/// Whether an element still holds the poison, and the result is nothing like it. That counts even
/// where any value would pass: a kernel must write something.
inline bool looks_untouched(const reference::Format& format, double exact, double got,
                            double poison) {
    return got == poison && !(std::abs(got - exact) <= 2 * format.ulp(exact));
}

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

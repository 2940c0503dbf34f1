#include "reference/bounds.hpp"

#include "reference/loops.hpp"

namespace benchrvv::reference {
namespace {

/// Half a step for a value that lies midway between two of the format's, and otherwise 0.
double reach_of_tie(const Format& format, double value) {
    const double half = format.ulp(value) / 2;
    return std::abs(value - format.snap(value)) == half ? half : 0;
}

}  // namespace

void round_bounds(Piece& piece, std::int64_t count, DataType type, bool any_ties) {
    const Format format = format_of(type);
    for (std::int64_t index = 0; any_ties && index < count; ++index) {
        piece.low[index] -= reach_of_tie(format, piece.low[index]);
        piece.high[index] += reach_of_tie(format, piece.high[index]);
    }
    if (type == DataType::f32) {
        for_each_index(count, [&piece](std::int64_t index) {
            piece.low[index] = static_cast<float>(piece.low[index]);
            piece.high[index] = static_cast<float>(piece.high[index]);
        });
    } else if (is_integer(type)) {
        for_each_index(count, [&piece, format](std::int64_t index) {
            const double low = piece.low[index];
            const double high = piece.high[index];
            const bool open = !(low <= high) || (low == -infinity && high == infinity);
            piece.low[index] = open ? -infinity : format.to_integer(low);
            piece.high[index] = open ? infinity : format.to_integer(high);
            piece.exact[index] = format.saturate(piece.exact[index]);
        });
    } else {
        for_each_index(count, [&piece, format](std::int64_t index) {
            piece.low[index] = format.overflow(format.snap(piece.low[index]));
            piece.high[index] = format.overflow(format.snap(piece.high[index]));
        });
    }
}

void write_bounds(Operands values, DataType type, bool any_ties, Piece& piece) {
    const bool holds_nan = !is_integer(type);
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Value& value = values[index];
        const bool bounded = value.has_numbers() && (holds_nan || !value.or_nan);
        piece.exact[index] = value.exact;
        piece.low[index] = bounded ? value.low : not_a_number;
        piece.high[index] = bounded ? value.high : not_a_number;
        piece.or_nan[index] = value.or_nan;
    }
    round_bounds(piece, std::ssize(values), type, any_ties);
}

}  // namespace benchrvv::reference

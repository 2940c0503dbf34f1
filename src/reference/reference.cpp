#include "reference/reference.hpp"

#include "reference/families.hpp"
#include "reference/loops.hpp"

namespace benchrvv::reference {

void round_bounds(Piece& piece, std::int64_t count, DataType type) {
    const Format format = format_of(type);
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

void evaluate(const Problem& problem, const Buffers& inputs, const Consumer& consume,
              Summation summation) {
    if (!std::holds_alternative<Bnorm>(problem.operation)) {
        evaluate_pointwise(problem, inputs, consume);
    } else if (problem.is_backward()) {
        evaluate_bnorm_backward(problem, inputs, consume, summation);
    } else {
        evaluate_bnorm_forward(problem, inputs, consume, summation);
    }
}

}  // namespace benchrvv::reference

// The rules of --softmax.
// Its data is the rows on which softmax kernels go wrong. docs/softmax.md lists them.
#include "driver/families/rules.hpp"

#include <algorithm>
#include <cmath>

#include "driver/data/coding.hpp"
#include "driver/data/elementwise.hpp"
#include "driver/data/rows.hpp"
#include "reference/format.hpp"

namespace benchrvv {
namespace {

using enum Argument;
using reference::infinity;
using reference::not_a_number;

enum class ForwardKind : std::uint8_t {
    ordinary,
    far_below,     ///< near -1000, under a maximum that starts at 0
    heavy_tail,    ///< the last element has most of the sum
    far_above,     ///< near 1000, where exp overflows
    flat,          ///< every element counts alike, so a drifting sum shows
    masked_start,  ///< -inf before the first number
    last_peak,     ///< one element so far above that a maximum must not miss it
    first_peak,
    some_peak,
    few_survivors,  ///< all but a few are very low, which leaves something to see in 8 bits
    masked_end,
    wide,     ///< results down through the subnormals
    rising,   ///< a running maximum changes all the time
    equal,    ///< each term is 1, so the sum is exact in any order and one lost term shows
    lowest,   ///< at the low end of the type
    extreme,  ///< all over the type, so that differences overflow
    // These give NaN, which says nothing in an integer.
    all_masked,
    with_nan,
    with_infinity,
    count,
};

enum class BackwardKind : std::uint8_t {
    ordinary,
    one_sign,    ///< nothing cancels, so a drifting sum shows
    heavy_tail,  ///< the last element has most of the sum
    masked,
    wide,
    whole,  ///< a sum that is exact in any order, so that one lost term shows
    with_nan,
    count,
};

Rows rows_of(const Problem& problem, Argument argument) {
    return {problem.tensors[argument],
            reference::Axes().set(std::get<Softmax>(problem.operation).axis)};
}

int kinds_of(const Problem& problem) {
    const bool sees_nan = !is_integer(problem.tensors[problem.main_input()].type) &&
                          !is_integer(problem.tensors[problem.main_output()].type);
    if (problem.is_backward()) {
        return static_cast<int>(sees_nan ? BackwardKind::count : BackwardKind::with_nan);
    }
    return static_cast<int>(sees_nan ? ForwardKind::count : ForwardKind::all_masked);
}

class ForwardRows {
public:
    explicit ForwardRows(const Problem& problem)
        : rows_(rows_of(problem, src)),
          format_(reference::format_of(problem.tensors[src].type)),
          holds_integers_(is_integer(problem.tensors[src].type)),
          unit_(1 / Coding(problem, src).scale) {}

    RowPattern hunting(ForwardKind kind, Random& random) const {
        RowPattern row = around(0, 8);
        const double cut = std::floor(random.real(0, rows_.length()));
        row.filler = holds_integers_ ? format_.lowest : -infinity;
        switch (kind) {
            using enum ForwardKind;
            case far_below:
                return around(random.real(-1100, -900), 6);
            case far_above:
                return around(random.real(900, 1100), 6);
            case flat:
                return around(random.real(-4, 4), 0.5);
            case equal:
                return {.centre = around(random.real(-4, 4), 0).centre};
            case heavy_tail:
                return with_spike(around(0, 1), rows_.last_place(), std::log(rows_.length()) + 2);
            case last_peak:
                return with_spike(around(-100, 4), rows_.last_place(), 200);
            case first_peak:
                return with_spike(around(-100, 4), 0, 200);
            case some_peak:
                return with_spike(around(-100, 4), rows_.some_place(random), 200);
            case few_survivors:
                row = with_spike(around(0, 2), rows_.some_place(random), 0);
                row.filler = random.one_in(2) ? format_.lowest : around(-10000, 0).centre;
                row.filler_share = 1 - 4 / rows_.length();
                return row;
            case masked_start:
                row.gap_end = std::max(cut, rows_.last_place() - cut);
                return row;
            case masked_end:
                row.gap = cut + 1;
                row.gap_end = rows_.length();
                return row;
            case wide:
                return around(0, 60);
            case rising:
                row = around(-10, 0.25);
                row.slope = std::min(20 * unit_, format_.highest - row.centre) / rows_.length();
                return row;
            case lowest:
                return {.centre = format_.lowest + random.below(2) * format_.highest / 8};
            case extreme:
                return around(0, infinity);
            case all_masked:
                return {.centre = -infinity};
            case with_nan:
                // Among -inf, a maximum that drops NaN takes the row for a masked one.
                if (random.one_in(4)) row.filler_share = 1;
                return with_spike(row, rows_.some_place(random), not_a_number);
            case with_infinity:
                return with_spike(row, rows_.some_place(random), infinity);
            default:
                return row;
        }
    }

    /// Whole numbers around the point where exp overflows, as benchdnn has.
    RowPattern tame(Random& random) const {
        RowPattern row = around(88 * random.integer(-1, 1), 2);
        row.grain = 1;
        return row;
    }

private:
    /// In numbers as the softmax sees them. Integers have at least three values.
    [[nodiscard]] RowPattern around(double centre, double spread) const {
        const double middle = (format_.lowest + format_.highest) / 2;
        return rows_.around(middle + centre * unit_,
                            std::max(spread * unit_, holds_integers_ ? 1.0 : 0));
    }

    [[nodiscard]] RowPattern with_spike(RowPattern row, double place, double height) const {
        row.spike_place = place;
        row.spike = row.centre + height * unit_;
        if (std::isfinite(height)) row.spike = format_.saturate(row.spike);
        return row;
    }

    Rows rows_;
    reference::Format format_;
    bool holds_integers_;
    /// What stands for a distance of 1.
    double unit_;
};

/// What a forward pass might have left: shares that add up to about 1, or their logarithms.
RowPattern forward_result(const Problem& problem, const Rows& rows, BackwardKind kind,
                          Random& random) {
    const bool is_log =
        std::get<Softmax>(problem.operation).algorithm == SoftmaxAlgorithm::logsoftmax;
    const double share = is_integer(problem.tensors[dst].type) ? 1 : 1 / rows.length();
    RowPattern row{.centre = is_log ? std::log(share) - 1 : share, .spread = is_log ? 1 : share};
    if (kind == BackwardKind::heavy_tail) {
        row.spike_place = rows.last_place();
        row.spike = is_log ? -0.25 : 0.75;
    } else if (kind == BackwardKind::masked) {
        row.filler = is_log ? -infinity : 0;
        row.filler_share = random.real(0.25, 0.75);
    } else if (kind == BackwardKind::whole) {
        row = {.centre = is_log ? 0.0 : 1.0};
    } else if (kind == BackwardKind::wide && is_log) {
        row = {.centre = -55, .spread = 55};
    }
    return row;
}

RowPattern gradient(const Rows& rows, BackwardKind kind, Random& random) {
    switch (kind) {
        using enum BackwardKind;
        case one_sign:
            return {.centre = random.either_sign(3), .spread = 2};
        case heavy_tail:
            return {.spread = 1, .spike_place = rows.last_place(), .spike = 100};
        case wide:
            return {.spread = random.magnitude(-10, 10)};
        case whole:
            return whole_numbers;
        case with_nan:
            return {.spread = 8, .spike_place = rows.some_place(random), .spike = not_a_number};
        default:
            return {.spread = 8};
    }
}

class SoftmaxRules final : public Rules {
public:
    [[nodiscard]] int hunting_variants(const Problem& problem) const override {
        return rows_of(problem, problem.main_input()).variants(kinds_of(problem));
    }

    void fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const override {
        const bool is_tame = draw.kind == DataKind::tame;
        const auto fill = [&](Argument argument, const Rows::Patterns& pattern_of) {
            const Draw own{draw.kind, draw.variant,
                           draw.random.fork(static_cast<std::uint64_t>(argument))};
            rows_of(problem, argument).fill(inputs[argument], kinds_of(problem), own, pattern_of);
        };
        if (problem.is_backward()) {
            const Rows rows = rows_of(problem, dst);
            fill(dst, [&](int kind, Random& random) {
                return forward_result(problem, rows, static_cast<BackwardKind>(kind), random);
            });
            fill(diff_dst, [&](int kind, Random& random) {
                RowPattern row = gradient(rows, static_cast<BackwardKind>(kind), random);
                if (is_tame) row.grain = 1;
                return row;
            });
            return;
        }
        const ForwardRows rows(problem);
        fill(src, [&](int kind, Random& random) {
            return is_tame ? rows.tame(random)
                           : rows.hunting(static_cast<ForwardKind>(kind), random);
        });
        fill_post_op_inputs(problem, draw, inputs);
    }

    [[nodiscard]] Threshold benchdnn_threshold(const Problem& problem,
                                               Argument output) const override {
        const DataType type = problem.tensors[output].type;
        double relative = reference::format_of(type).epsilon;
        if (type == DataType::f32) relative *= 10;
        if (problem.is_backward()) relative *= 4;
        if (std::get<Softmax>(problem.operation).algorithm == SoftmaxAlgorithm::logsoftmax) {
            relative *= 5;
        }
        return {relative, reference::single.epsilon};
    }
};

}  // namespace

const Rules& softmax_rules() {
    static const SoftmaxRules rules;
    return rules;
}

}  // namespace benchrvv

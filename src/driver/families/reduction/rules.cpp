// The rules of --reduction.
// Its data is the rows on which reductions go wrong. docs/reduction.md lists them.
#include "driver/families/rules.hpp"

#include <algorithm>
#include <cmath>

#include "driver/data/elementwise.hpp"
#include "driver/data/rows.hpp"
#include "reference/format.hpp"

namespace benchrvv {
namespace {

using enum Argument;
using reference::infinity;

/// What each kind is depends on the algorithm.
enum class Kind : std::uint8_t {
    ordinary,
    positive,
    last_decides,  ///< one element makes most of the result, so a lost tail shows
    negative,
    large,
    first_decides,
    one_decides,
    small,
    at_the_end,  ///< of the type
    at_the_lower_end,
    whole,      ///< a sum that is exact in any order, so that one lost term shows
    few_whole,  ///< the same, but nothing cancels, so that a wrong divisor shows
    // Integers have none of these.
    with_nan,
    with_infinity,
    infinite,
    count,
};

/// With more, not even the sum of their squares would be exact.
constexpr double most_whole_terms = 1 << 21;

class ReductionRows {
public:
    explicit ReductionRows(const Problem& problem)
        : reduction_(std::get<Reduction>(problem.operation)),
          rows_(problem.tensors[src], reference::broadcast_axes(problem.tensors[dst])),
          format_(reference::format_of(problem.tensors[src].type)),
          output_(reference::format_of(problem.tensors[dst].type)),
          holds_integers_(is_integer(problem.tensors[src].type)) {}

    [[nodiscard]] const Rows& rows() const { return rows_; }
    [[nodiscard]] int kinds() const {
        return static_cast<int>(holds_integers_ ? Kind::with_nan : Kind::count);
    }

    RowPattern pattern(Kind kind, Random& random) const {
        using enum ReductionAlgorithm;
        if (kind == Kind::infinite)
            return {.centre = reduction_.algorithm == max ? -infinity : infinity};
        if (kind == Kind::with_nan || kind == Kind::with_infinity) {
            RowPattern row = pattern(Kind::ordinary, random);
            row.spike_place = rows_.some_place(random);
            row.spike =
                kind == Kind::with_nan ? reference::not_a_number : random.either_sign(infinity);
            return row;
        }
        if (reduction_.algorithm == mul) return factors(kind, random);
        if (reduction_.algorithm == max) return candidates(kind, 1, random);
        return reduction_.algorithm == min ? candidates(kind, -1, random) : terms(kind, random);
    }

private:
    [[nodiscard]] RowPattern with_spike(RowPattern row, Kind kind, double spike,
                                        Random& random) const {
        row.spike_place = kind == Kind::first_decides  ? 0
                          : kind == Kind::last_decides ? rows_.last_place()
                                                       : rows_.some_place(random);
        row.spike = format_.saturate(spike);
        return row;
    }

    /// Leaves about `count` elements as they are.
    [[nodiscard]] RowPattern thinned(RowPattern row, double count, double filler) const {
        row.filler = filler;
        row.filler_share = 1 - count / rows_.length();
        return row;
    }

    /// Adds zeros where dst could not hold the sum of the sizes.
    [[nodiscard]] RowPattern fitting(const RowPattern& row, double share) const {
        if (reduction_.algorithm == ReductionAlgorithm::mean) return row;
        const double term = std::pow(std::abs(row.centre) + row.spread / 2, reduction_.power);
        return thinned(row, share * output_.highest / term, 0);
    }

    RowPattern terms(Kind kind, Random& random) const {
        const double unit = holds_integers_ ? 3 : 1;
        switch (kind) {
            using enum Kind;
            case positive:
                return fitting(rows_.around(1.25 * unit, 0.75 * unit), 0.75);
            case negative:
                return fitting(rows_.around(-40, 30), 0.75);
            case first_decides:
            case last_decides:
            case one_decides:
                return with_spike(fitting(rows_.around(0, unit), 0.25), kind,
                                  std::min(4 * rows_.length() + 60, output_.highest / 2), random);
            case large:
                // Integers reach their last bit, and the squares of floats leave f16.
                return rows_.around(0, holds_integers_ ? 0x1p31 / std::sqrt(rows_.length()) : 1000);
            case small:
                return rows_.around(0, random.below(3) * size_where_epsilon_counts());
            case whole:
                return thinned(whole_numbers, most_whole_terms, 0);
            case few_whole:
                return thinned({.centre = 2, .spread = 1.4, .grain = 1}, 6, 0);
            // A narrow sum of integers may overflow only if every term is at one end.
            case at_the_lower_end:
                return {.centre = holds_integers_ ? format_.lowest : -random.real(0.5, 1)};
            case at_the_end:
                if (holds_integers_) return {.centre = format_.highest};
                // Equal terms are all rounded the same way, so a running sum drifts soonest. Larger
                // ones would overflow, which leaves the result unspecified.
                return {.centre = random.real(0.5, 1) * std::min(format_.highest, 0x1p40)};
            default:
                return rows_.around(0, holds_integers_ ? 127 : 8);
        }
    }

    [[nodiscard]] double size_where_epsilon_counts() const {
        if (reduction_.epsilon == 0) return holds_integers_ ? 1 : 0x1p-16;
        return std::pow(reduction_.epsilon / rows_.length(), 1 / reduction_.power);
    }

    /// For a maximum, or with a `sign` of -1 for a minimum. Rows of many 8-bit values would all
    /// have the same one, if each did not lie elsewhere.
    RowPattern candidates(Kind kind, double sign, Random& random) const {
        const double size = random.real(8, 60);
        const double middle = (format_.lowest + format_.highest) / 2;
        switch (kind) {
            using enum Kind;
            case positive:
                return rows_.around(middle + size + 4, size);
            case negative:
                return rows_.around(-size - 4, size);
            case first_decides:
            case last_decides:
            case one_decides:
                return with_spike(rows_.around(middle, size), kind, middle + sign * (size + 2),
                                  random);
            case large:
                return rows_.around(random.either_sign(0x1p30), 0x1p28);
            case small:
                return rows_.around(0, 8 * format_.smallest);
            case at_the_end:
                return {.centre = sign > 0 ? format_.lowest : format_.highest};
            default:
                return rows_.around(0, holds_integers_ ? size : 8);
        }
    }

    /// Most factors are 1 or -1, so that no order of multiplying them leaves the range of f32.
    RowPattern factors(Kind kind, Random& random) const {
        const double few = std::min(std::log2(output_.highest) / 2, 24.0);
        RowPattern row = holds_integers_ ? thinned(rows_.around(2, 1.4), few, 1)
                                         : thinned(rows_.around(1.125, 0.625), 24, 1);
        if (kind == Kind::first_decides || kind == Kind::last_decides ||
            kind == Kind::one_decides) {
            row = with_spike(row, kind, 3, random);
        } else if (kind == Kind::small) {
            row = with_spike(row, kind, 0, random);
        } else if (kind == Kind::large) {
            row = thinned(rows_.around(2.5, 0.9), 32, 1);
        } else if (kind == Kind::at_the_end) {
            row = with_spike(thinned(row, 0, 1), kind, format_.highest, random);
        } else if (kind == Kind::positive && !holds_integers_) {
            row = rows_.around(1, std::min(0.5, 32 / rows_.length()));
        }
        row.negated_share = kind == Kind::positive || format_.lowest == 0 ? 0 : 0.5;
        return row;
    }

    Reduction reduction_;
    Rows rows_;
    reference::Format format_;
    reference::Format output_;
    bool holds_integers_;
};

class ReductionRules final : public Rules {
public:
    [[nodiscard]] const Tensor& leading_tensor(const Problem& problem) const override {
        return problem.tensors[Argument::src];
    }

    [[nodiscard]] int hunting_variants(const Problem& problem) const override {
        const ReductionRows source(problem);
        return source.rows().variants(source.kinds());
    }

    void fill(const Problem& problem, const Draw& draw, const Buffers& inputs) const override {
        const ReductionRows source(problem);
        const bool is_product =
            std::get<Reduction>(problem.operation).algorithm == ReductionAlgorithm::mul;
        source.rows().fill(inputs[src], source.kinds(), draw, [&](int kind, Random& random) {
            RowPattern row = source.pattern(static_cast<Kind>(kind), random);
            if (draw.kind != DataKind::tame) return row;
            row.grain = is_product ? 0.5 : 1;
            // benchdnn keeps a product inside s32, which is what oneDNN multiplies integers in.
            if (is_product) {
                row.filler_share = std::max(row.filler_share, 1 - 6.0 / source.rows().length());
            }
            return row;
        });
        fill_post_op_inputs(problem, draw, inputs);
    }

    [[nodiscard]] Threshold benchdnn_threshold(const Problem& problem,
                                               Argument output) const override {
        const double epsilon = reference::format_of(problem.tensors[output].type).epsilon;
        return {.relative = is_norm(std::get<Reduction>(problem.operation).algorithm) ? 5 * epsilon
                                                                                      : epsilon};
    }
};

}  // namespace

const Rules& reduction_rules() {
    static const ReductionRules rules;
    return rules;
}

}  // namespace benchrvv

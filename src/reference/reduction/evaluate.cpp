// docs/reduction.md gives the reasons for these bounds.
#include <memory>

#include "reference/interval.hpp"
#include "reference/reduction.hpp"

namespace benchrvv::reference {
namespace {

using Argument::dst, Argument::src;
using enum ReductionAlgorithm;

Value within(double exact, double error) {
    return {exact, exact - error, exact + error, false};
}

class Pass : public ReductionPass {
public:
    Pass(const Problem& given, const Reduction& operation, const Request& request)
        : ReductionPass(given, request, src, broadcast_axes(given.tensors[dst])),
          reduction(operation),
          is_exact(is_integer(given.tensors[src].type) && contract != Contract::lenient),
          keeps_integers_(is_integer(given.tensors[dst].type) && contract != Contract::lenient) {
        let_extremes_spread();
    }

protected:
    virtual void start() = 0;
    /// Takes in the `count` elements of `sources`.
    virtual void add(const Runs& runs, Index count) = 0;
    [[nodiscard]] virtual Value value_of(Index result) const = 0;

    const Reduction reduction;
    /// Whether integers must stay integers while they are added up.
    const bool is_exact;
    Numbers sources;

private:
    void evaluate_group() override {
        start();
        for_each_box(group.elements, [this](const Box& box) {
            read(src, box, sources);
            add(Runs(group, box), box.size());
        });
        const bool holds_nan = !is_integer(problem.tensors[dst].type);
        for (Index result = 0; result < results; ++result) {
            Value value = value_of(result);
            if (!keeps_integers_ || !is_exact) value = maybe_rounded(value);
            const bool is_bounded = value.has_numbers() && (holds_nan || !value.or_nan);
            piece.exact[result] = value.exact;
            piece.low[result] = is_bounded ? value.low : not_a_number;
            piece.high[result] = is_bounded ? value.high : not_a_number;
            piece.or_nan[result] = value.or_nan;
        }
        const bool has_root = is_norm(reduction.algorithm) && reduction.power != 1;
        finish(group.results, {.ulp = has_root ? 1.0 : 0});
    }

    bool keeps_integers_;
};

/// sum and mean.
class Totals : public Pass {
    using Pass::Pass;

    void start() override { sums_.clear(results); }

    void add(const Runs& runs, Index /*count*/) override {
        sums_.add(runs, [this](Index at) { return sources[at]; });
    }

    [[nodiscard]] Value value_of(Index result) const override {
        const double total = sums_.values[result];
        const double sizes = sums_.sizes[result];
        const bool divides = reduction.algorithm == mean;
        const double exact = divides ? total / length : total;
        if (std::isnan(exact)) return exactly(exact);
        if (sizes * (1 + sums_.error(result)) > single.highest) return unspecified;
        if (std::isinf(exact)) return exactly(exact);

        // Past 2^53 it is our own sum that is not exact.
        double error = sizes * (!is_exact ? sums_.error(result) : sizes > 0x1p53 ? 0x1p-40 : 0);
        if (!is_exact && sums_.is_exact(result)) {
            // A mean may divide each term first, and then they are whole no more.
            error = divides ? 8 * rounding * sizes : 0;
        }
        if (!divides) return within(exact, error);
        int exponent = 0;
        const bool only_shifts =
            std::frexp(length, &exponent) == 0.5 && std::abs(total) <= whole_in_f32;
        if (is_exact && only_shifts) return within(exact, error);
        // A kernel may also divide each term, and each of those may underflow.
        return within(exact, error / length + 4 * rounding * std::abs(exact) +
                                 (sizes > 0 ? length * single.smallest : 0));
    }

    Sums sums_{sum_bound};
};

/// max and min.
class Extremes : public Pass {
    using Pass::Pass;

    void start() override { std::fill_n(extremes_.begin(), results, -infinity); }

    void add(const Runs& runs, Index /*count*/) override {
        runs.accumulate(extremes_, [this, sign = sign()](double& extreme, Index at) {
            const double value = sign * sources[at];
            extreme = value > extreme || std::isnan(value) ? value : extreme;
        });
    }

    [[nodiscard]] Value value_of(Index result) const override {
        return exactly(sign() * extremes_[result]);
    }

    [[nodiscard]] double sign() const { return reduction.algorithm == max ? 1 : -1; }

    Numbers extremes_;
};

class Products : public Pass {
    using Pass::Pass;

    /// Whatever the order, a partial product lies between `shrinking` and `growing` in size.
    struct Factors {
        double growing = 1;
        double shrinking = 1;
        /// The product of the signs, zeros, infinities and NaNs.
        double rest = 1;
        /// How many are no power of two. Only those are rounded in.
        double inexact = 0;
    };

    void start() override { std::fill_n(factors_.begin(), results, Factors{}); }

    void add(const Runs& runs, Index /*count*/) override {
        runs.accumulate(factors_, [this](Factors& all, Index at) {
            const double size = std::abs(sources[at]);
            const bool is_plain = size > 0 && size < infinity;
            all.growing *= is_plain && size > 1 ? size : 1;
            all.shrinking *= is_plain && size < 1 ? size : 1;
            all.rest *= is_plain ? std::copysign(1, sources[at]) : sources[at];
            all.inexact += std::bit_cast<std::uint64_t>(size) << 12 != 0 ? 1 : 0;
        });
    }

    [[nodiscard]] Value value_of(Index result) const override {
        const auto [growing, shrinking, rest, inexact] = factors_[result];
        if (std::isnan(rest)) return exactly(rest);
        const DataType type = problem.tensors[src].type;
        // An s32 may be rounded on its way to f32, too.
        const double roundings = type == DataType::s32 ? 2 * inexact : inexact;
        const bool is_whole = is_integer(type) && growing <= whole_in_f32;
        const double error = is_whole ? 0 : std::expm1(roundings * rounding);
        const bool may_overflow = growing * (1 + error) > single.highest && length > 1;
        const bool may_underflow = shrinking * (1 - error) < smallest_normal && length > 1;
        if (std::abs(rest) != 1) {
            const bool may_be_nan = rest == 0 ? may_overflow : may_underflow;
            return may_be_nan ? or_nan(exactly(rest)) : exactly(rest);
        }
        const double size = growing * shrinking;
        Value value{size, size * (1 - error), size * (1 + error), false};
        if (may_overflow && may_underflow) return {rest * size, -infinity, infinity, true};
        if (may_overflow) value.high = infinity;
        if (may_underflow) value = {size, 0, value.high + growing * length * underflow, false};
        return rest < 0 ? -value : value;
    }

    PerElement<Factors> factors_;
};

class Norms : public Pass {
    using Pass::Pass;

    void start() override { sums_.clear(results); }

    void add(const Runs& runs, Index count) override {
        const double power = reduction.power;
        if (power == 2) {
            sums_.add(runs, [this](Index at) { return sources[at] * sources[at]; });
            return;
        }
        for (Index at = 0; at < count && power != 1; ++at) {
            sources[at] = std::pow(std::abs(sources[at]), power);
        }
        sums_.add(runs, [this](Index at) { return std::abs(sources[at]); });
    }

    [[nodiscard]] Value value_of(Index result) const override {
        const double total = sums_.values[result];
        if (std::isnan(total)) return exactly(total);
        const double power = reduction.power;
        const bool needs_pow = power != 1 && power != 2;
        // pow has the error that it has as an eltwise algorithm, and may flush to zero.
        const double of_sum = sums_.is_exact(result) && !needs_pow ? 0 : sums_.error(result);
        const double error = of_sum + rounding * (needs_pow ? 16 + 8 * power : 1);
        const double lost =
            total == 0 || power == 1 ? 0 : length * (needs_pow ? smallest_normal : underflow);
        const double low = std::max(total * (1 - error) - lost, 0.0);
        const double high = total * (1 + error) + lost;
        // Where f32 overflows, a kernel that scales its terms may still have the true result.
        return {norm(total, 0), norm(low, -1), norm(single.overflow(high), 1), false};
    }

    /// From the sum to the result, with all its errors towards `side`, which is -1, 0 or 1.
    [[nodiscard]] double norm(double total, double side) const {
        const ReductionAlgorithm algorithm = reduction.algorithm;
        const double epsilon = reduction.epsilon;
        const double power = reduction.power;
        const bool adds = algorithm == norm_lp_sum || algorithm == norm_lp_power_p_sum;
        const double raised =
            adds ? (total + epsilon) * (1 + side * rounding) : std::max(total, epsilon);
        const bool has_root = algorithm == norm_lp_sum || algorithm == norm_lp_max;
        if (!has_root || power == 1 || raised == 0 || raised == infinity) return raised;
        if (power == 2) return std::sqrt(raised) * (1 + side * 8 * rounding);
        // The exponent 1 / p is rounded too.
        const double error = rounding * (24 + std::abs(std::log(raised)) / power);
        return std::pow(raised, 1 / power) * (1 + side * error);
    }

    Sums sums_{sum_bound};
};

}  // namespace

void evaluate(const Problem& problem, const Reduction& operation, const Request& request) {
    const auto run = [&]<class Kind>() {
        std::make_unique<Kind>(problem, operation, request)->run();
    };
    if (is_norm(operation.algorithm)) return run.operator()<Norms>();
    if (operation.algorithm == mul) return run.operator()<Products>();
    if (operation.algorithm == max || operation.algorithm == min) return run.operator()<Extremes>();
    run.operator()<Totals>();
}

}  // namespace benchrvv::reference

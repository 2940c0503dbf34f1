// docs/softmax.md gives the reasons for these bounds.
#include <memory>

#include "reference/reduction.hpp"
#include "reference/softmax/exponential.hpp"

namespace benchrvv::reference {
namespace {

using enum Argument;

class SoftmaxPass : public ReductionPass {
public:
    SoftmaxPass(const Problem& given, const Softmax& softmax, const Request& request)
        : ReductionPass(given, request, given.is_backward() ? dst : src, Axes().set(softmax.axis)),
          is_log(softmax.algorithm == SoftmaxAlgorithm::logsoftmax),
          is_fast(given.precision == Tier::fast) {
        let_extremes_spread();
        if (is_fast) own_error_ = std::max(1e-4, 2 * format_of(given.tensors[dst].type).epsilon);
    }

protected:
    /// The relative error of exp(x): its own, and what the roundings of x cause.
    [[nodiscard]] double exp_error(double x) const {
        return own_error_ + 4 * rounding * capped(std::abs(x));
    }

    /// A share has the error of its own exp and that of the sum's. In a logarithm they become an
    /// absolute error, which a result near 0 needs whatever the user's bounds are.
    [[nodiscard]] Approximation approximation() const {
        if (is_log) return {.ulp = 1};
        return {.ulp = 16, .relative = is_fast ? 2 * own_error_ : 0};
    }

    const bool is_log;
    const bool is_fast;
    Sums sums{sum_bound};

private:
    double own_error_ = 16 * rounding;
};

class Forward : public SoftmaxPass {
public:
    Forward(const Problem& given, const Softmax& softmax, const Request& request)
        : SoftmaxPass(given, softmax, request),
          zeroes_masked_rows_(softmax.algorithm == SoftmaxAlgorithm::softmax_inf_as_zero),
          scale_(softmax.src_scale),
          zero_point_(softmax.src_zero_point) {
        int exponent = 0;
        rounds_source_ =
            std::frexp(scale_, &exponent) > 0.5 || given.tensors[src].type == DataType::s32;
    }

private:
    void evaluate_group() override {
        fits_one_box_ = group.elements.size() <= box_capacity;
        find_maxima();
        add_up();
        for (Index row = 0; row < results; ++row) plan(row);
        for_each_box(group.elements, [this](const Box& box) {
            const Runs runs(group, box);
            if (!fits_one_box_) exponentiate(box, runs, !is_log);
            is_log ? expect_logarithms(runs) : expect_shares(runs);
            finish(box, approximation());
        });
    }

    /// A NaN is passed over here, and reaches the result through the sum.
    void find_maxima() {
        std::fill_n(maxima_.begin(), results, -infinity);
        for_each_box(group.elements, [this](const Box& box) {
            read(src, box, sources_);
            Runs(group, box).accumulate(maxima_, [this](double& maximum, Index at) {
                maximum = std::max(maximum, sources_[at]);
            });
        });
        for (Index row = 0; row < results; ++row) {
            if (zeroes_masked_rows_ && maxima_[row] == -infinity) maxima_[row] = 0;
        }
    }

    void exponentiate(const Box& box, const Runs& runs, bool needs_terms) {
        if (!fits_one_box_) read(src, box, sources_);
        runs.for_each(
            [this, scale = scale_](Index at, double maximum) {
                distances_[at] = (sources_[at] - maximum) * scale;
            },
            maxima_);
        if (!needs_terms) return;
        for_each_index(box.size(), [this](Index at) { terms_[at] = exponential(distances_[at]); });
    }

    void add_up() {
        sums.clear(results);
        clear(errors_);
        for_each_box(group.elements, [this](const Box& box) {
            const Runs runs(group, box);
            exponentiate(box, runs, true);
            sums.add(runs, [this](Index at) { return terms_[at]; });
            runs.add_to(errors_,
                        [this](Index at) { return terms_[at] * exp_error(distances_[at]); });
        });
    }

    /// Leaves what each element's term is multiplied by, or what its distance is lessened by, and
    /// the error that all elements of the row share.
    void plan(Index row) {
        const double sum = sums.values[row] == 0 ? 1 : sums.values[row];
        // A source that is rounded before the maximum is taken off moves each term and the sum.
        const double size = std::abs(maxima_[row]) + std::abs(zero_point_);
        const double moved = rounds_source_ ? 4 * rounding * size * scale_ : 0;
        const double error = errors_[row] / sum + sums.error(row) + moved;
        factors_[row] = is_log ? std::log(sum) : 1 / sum;
        errors_[row] = error * (1 + error) + 8 * rounding * (is_log ? factors_[row] : 1);
        const bool is_lost = moved > 0x1p-4 || size * scale_ > single.highest;
        // A scale of 0 may make NaN of an infinity, or 0.
        if (std::isnan(sum) ? scale_ == 0 || is_fast : is_lost) errors_[row] = infinity;
    }

    void expect_shares(const Runs& runs) {
        const double floor = is_fast ? 2 * smallest_normal : underflow;
        const auto element = [this, floor](Index at, double factor, double row_error) {
            const double share = terms_[at] * factor;
            const bool is_masked = distances_[at] == -infinity;
            const double error = share * (row_error + exp_error(distances_[at])) + floor;
            expect(at, share, row_error == infinity ? infinity : is_masked ? 0 : error);
            const double low = piece.low[at];
            piece.low[at] = blend(low < smallest_normal && row_error != infinity, 0, low);
        };
        runs.for_each(element, factors_, errors_);
    }

    void expect_logarithms(const Runs& runs) {
        const auto element = [this, scale = scale_](Index at, double logarithm, double row_error) {
            const double result = distances_[at] - logarithm;
            expect(at, result, row_error + 4 * rounding * capped(std::abs(result)));
            // The scale may come before the subtraction or after it, and either may overflow.
            const bool may_overflow =
                std::min(distances_[at] / scale, sources_[at] * scale) < single.lowest &&
                !std::isnan(result);
            piece.low[at] = blend(may_overflow, -infinity, piece.low[at]);
        };
        runs.for_each(element, factors_, errors_);
    }

    bool zeroes_masked_rows_;
    double scale_;
    double zero_point_;
    bool rounds_source_;
    /// Then the arrays of the elements are filled only once.
    bool fits_one_box_ = false;
    // For each element of a box: src, its scaled distance from the maximum, and the exp of that.
    Numbers sources_, distances_, terms_;
    // For each row.
    Numbers maxima_, errors_, factors_;
};

class Backward : public SoftmaxPass {
public:
    using SoftmaxPass::SoftmaxPass;

private:
    void evaluate_group() override {
        sums.clear(results);
        for_each_box(group.elements, [this](const Box& box) {
            read(diff_dst, box, gradients_);
            if (!is_log) read(dst, box, outputs_);
            for_each_index(is_log ? 0 : box.size(),
                           [this](Index at) { gradients_[at] *= outputs_[at]; });
            sums.add(Runs(group, box), [this](Index at) { return gradients_[at]; });
        });
        for (Index row = 0; row < results; ++row) {
            const double error = sums.sizes[row] * sums.error(row);
            const bool overflows =
                sums.sizes[row] + error > single.highest || std::isinf(sums.values[row]);
            errors_[row] = overflows ? infinity : error + length * underflow;
        }
        for_each_box(group.elements, [this](const Box& box) {
            read(dst, box, outputs_);
            read(diff_dst, box, gradients_);
            const Runs runs(group, box);
            is_log ? expect_of_logarithms(runs) : expect_of_shares(runs);
            finish(box);
        });
    }

    /// y * (dy - the sum of y * dy), with the product multiplied out or not.
    void expect_of_shares(const Runs& runs) {
        const auto element = [this](Index at, double sum, double row_error) {
            const double size = std::abs(outputs_[at]);
            const double terms = std::abs(gradients_[at]) + std::abs(sum);
            const bool is_lost =
                row_error == infinity || std::max(size, 1.0) * terms > single.highest;
            expect(at, outputs_[at] * (gradients_[at] - sum),
                   is_lost ? infinity : size * (row_error + 4 * rounding * terms) + underflow);
        };
        runs.for_each(element, sums.values, errors_);
    }

    /// dy - exp(y) * the sum of dy.
    void expect_of_logarithms(const Runs& runs) {
        const auto element = [this](Index at, double sum, double row_error) {
            const double share = exponential(outputs_[at]);
            const double flushed = share < 2 * smallest_normal ? share + underflow : 0;
            const double terms = std::abs(gradients_[at]) + share * std::abs(sum);
            const double error = share * row_error + 2 * rounding * terms + underflow +
                                 std::abs(sum) * (share * exp_error(outputs_[at]) + flushed);
            const bool is_lost = row_error == infinity || std::max(share, terms) > single.highest;
            expect(at, gradients_[at] - share * sum, is_lost ? infinity : error);
        };
        runs.for_each(element, sums.values, errors_);
    }

    // For each element of a box: dst and diff_dst.
    Numbers outputs_, gradients_;
    // For each row.
    Numbers errors_;
};

}  // namespace

void evaluate(const Problem& problem, const Softmax& operation, const Request& request) {
    if (problem.is_backward())
        return std::make_unique<Backward>(problem, operation, request)->run();
    std::make_unique<Forward>(problem, operation, request)->run();
}

}  // namespace benchrvv::reference

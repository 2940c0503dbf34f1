#include "reference/norm/pass.hpp"

namespace benchrvv::reference {
namespace {

using enum Argument;

/// Whether all that follows the formula is a ReLU or none, which needs no interval arithmetic.
bool has_plain_ending(const Problem& problem) {
    const auto is_relu = [](const PostOp& post_op) {
        const auto* eltwise = std::get_if<Eltwise>(&post_op);
        return eltwise != nullptr && eltwise->algorithm == EltwiseAlgorithm::relu;
    };
    return problem.quantization(dst).is_identity() &&
           std::ranges::all_of(problem.post_ops(), is_relu);
}

class Forward : public NormPass {
public:
    Forward(const Problem& given, const Norm& kind, const Request& request)
        : NormPass(given, kind, request),
          folding_error_(problem.is_quantized() ? 4 * rounding : 0),
          has_plain_ending_(has_plain_ending(problem)) {
        addends_.fill(0);
        gate_.or_nan.fill(false);
        if (!norm.operation.given_statistics) let_extremes_spread();
    }

private:
    void evaluate_group() override {
        read_statistics();
        clear(mean_bounds_);
        clear(variance_bounds_);
        clear(variance_shortfalls_);
        if (!norm.operation.given_statistics) measure_statistics();
        for (Index result = 0; result < results; ++result) plan(result);
        for_each_box(group.elements, [this](const Box& box) {
            normalize(box);
            if (problem.writes(workspace)) emit_workspace(box);
            if (norm.rectifies) rectify(box.size());
            if (!has_plain_ending_) return finish(box);
            for (const PostOp& post_op : problem.post_ops()) {
                const double slope = std::get<Eltwise>(post_op).alpha;
                slope == 0 ? rectify(box.size()) : leak(box.size(), slope);
            }
            round_and_emit(dst, box);
        });
    }

    /// Adds up the distances from each population's first value, and their squares. Around that
    /// value the variance loses few digits, even with a large mean, and a double has enough to
    /// spare.
    void measure_statistics() {
        const bool centres = !norm.operation.root_mean_square;
        Box first_values = group.results;
        first_values.origin = group.elements.origin;
        if (centres && length > 0) read(src, first_values, means);
        for (Index result = 0; result < results; ++result) {
            if (!std::isfinite(means[result])) means[result] = 0;
        }
        clear(distances_);
        clear(fractions_);
        for_each_box(group.elements, [this, centres](const Box& box) {
            read(src, box, sources);
            const Runs runs(group, box);
            const auto distance = [this](Index at, double pivot) { return sources[at] - pivot; };
            const auto square = [distance](Index at, double pivot) {
                return distance(at, pivot) * distance(at, pivot);
            };
            if (centres) runs.add_to(distances_, distance, means);
            runs.add_to(variances, square, means);
            if (!sum_bound.favours_whole_numbers) return;
            runs.add_to(fractions_, [this](Index at) { return fraction_of(sources[at]); });
        });
        for (Index result = 0; result < results; ++result) {
            const double distance = distances_[result] / length;
            means[result] += distance;
            variances[result] = std::max(variances[result] / length - distance * distance, 0.0);
            bound_statistics(result);
        }
        emit_column(mean, means, mean_bounds_);
        emit_column(var, variances, variance_bounds_);
        if (contract != Contract::lenient) trust_reported_statistics();
    }

    void bound_statistics(Index result) {
        const double variance = variances[result];
        const double size = std::abs(means[result]);
        const double deviation = std::sqrt(variance);
        // The squares are whole numbers only around a mean that is one too.
        const double fractions = fractions_[result] > 0 ? infinity : 0;
        const double sum_error = sum_bound.of(fractions, length * (size + deviation));
        const double square_error =
            2 * sum_bound.of(fractions + length * fraction_of(size), length * variance);
        const bool is_tight = contract == Contract::tight || sum_error < sum_bound.usual;
        const double mean_error = is_tight ? std::min(sum_error, 32 * rounding) : sum_error;
        const double bound = norm.operation.root_mean_square
                                 ? 0
                                 : mean_error * size + sum_error * deviation + underflow;
        mean_bounds_[result] = bound;
        // Squares taken around a mean that is off by d exceed the variance by d * d.
        variance_bounds_[result] = square_error * variance + bound * bound + underflow;
        variance_shortfalls_[result] = square_error * (variance + bound * bound) + underflow;
        const bool overflows = std::max(size, variance + bound * bound) * length > single.highest;
        if (overflows || length == 0) mean_bounds_[result] = variance_bounds_[result] = infinity;
    }

    /// A kernel that reports its statistics has shown how far off they are, and dst may be no
    /// further off than that explains. A little is left for the digits that it did not report.
    void trust_reported_statistics() {
        const auto narrow = [this](Numbers& bounds, const Numbers& exact, auto unreported) {
            for (Index result = 0; result < results; ++result) {
                if (bounds[result] == infinity) continue;
                const double error = std::abs(reported_[result] - exact[result]);
                bounds[result] = std::min(bounds[result], error + unreported(result) + underflow);
            }
        };
        if (read_output(mean, reported_)) {
            narrow(mean_bounds_, means,
                   [this](Index result) { return 16 * rounding * std::sqrt(variances[result]); });
        }
        if (read_output(var, reported_)) {
            narrow(variance_bounds_, variances, [this](Index result) {
                return 8 * rounding * (variances[result] + norm.operation.epsilon);
            });
        }
    }

    void plan(Index result) {
        const double bound = variance_bounds_[result];
        const double spread = variances[result] + norm.operation.epsilon;
        const double shortfall = std::min(bound, variance_shortfalls_[result]);
        const double least = std::max(variances[result] - shortfall, 0.0) + norm.operation.epsilon;
        // How far the variance's error can move the inverse, up or down.
        const double drift = bound == 0 ? 0
                                        : std::max(std::sqrt(spread / least) - 1,
                                                   1 - std::sqrt(spread / (spread + bound)));
        const double inverse = inverses[result] = 1 / std::sqrt(spread);
        slope_errors[result] = capped(inverse * (drift + gain_error + folding_error_));
        // The mean's error is multiplied by the kernel's inverse, with all the errors of that.
        floor_errors[result] = capped((inverse + slope_errors[result]) * mean_bounds_[result]);
        // An error that is not multiplied by the scale, which may be 0.
        const bool is_open = bound == infinity || (bound > 0 && least == 0);
        least_errors_[result] = is_open ? infinity : underflow;
    }

    void normalize(const Box& box) {
        read(src, box, sources);
        read(src1, box, addends_);
        read_factors(box);
        const auto element = [this, factor = double{norm.operation.src_scale},
                              shift_error = rounding + folding_error_](
                                 Index at, double centre, double inverse, double slope_error,
                                 double floor_error, double least_error) {
            const double distance = sources[at] - centre;
            const double scale = scales[at] * factor;
            const double shift = shifts[at] * factor;
            const double y = distance * inverse * scale + shift + addends_[at];
            const double error = std::abs(distance) * (std::abs(scale) * slope_error + underflow) +
                                 std::abs(scale) * floor_error + shift_error * std::abs(shift) +
                                 2 * rounding * (std::abs(y) + std::abs(addends_[at]));
            expect(at, y, capped(error) + least_error);
        };
        Runs(group, box)
            .for_each(element, means, inverses, slope_errors, floor_errors, least_errors_);
    }

    /// The workspace is 1 where the result is positive. For a NaN, both 0 and 1 pass.
    void emit_workspace(const Box& box) {
        for_each_index(box.size(), [this](Index at) {
            gate_.exact[at] = piece.exact[at] > 0 ? 1 : 0;
            gate_.low[at] = piece.low[at] > 0 ? 1 : 0;
            gate_.high[at] = piece.high[at] <= 0 ? 0 : 1;
        });
        emit(gate_, workspace, box);
    }

    void rectify(Index count) {
        for_each_index(count, [this](Index at) {
            const double exact = piece.exact[at];
            const double low = piece.low[at];
            const double high = piece.high[at];
            piece.exact[at] = blend(exact < 0, 0, exact);
            piece.low[at] = blend(low < 0 && high - low != infinity, 0, low);
            piece.high[at] = blend(high < 0, 0, high);
        });
    }

    void leak(Index count, double slope) {
        for_each_index(count, [this, slope](Index at) {
            const auto leaky = [slope](double x) { return blend(x < 0, slope * x, x); };
            const double low = piece.low[at];
            const double high = piece.high[at];
            const double least = low < 0 && high > 0 ? 0 : leaky(high);
            piece.exact[at] = leaky(piece.exact[at]);
            piece.low[at] = blend(high - low == infinity, low, std::min(leaky(low), least));
            piece.high[at] = std::max(leaky(low), leaky(high));
        });
    }

    /// A kernel may multiply the scales of src and dst into scale and shift in advance.
    const double folding_error_;
    const bool has_plain_ending_;
    // For each population. The shortfall is how far its variance may be too small.
    Numbers distances_, fractions_, reported_;
    Numbers mean_bounds_, variance_bounds_, variance_shortfalls_, least_errors_;
    Numbers addends_;
    Piece gate_;
};

}  // namespace

void evaluate_norm(const Problem& problem, const Norm& norm, const Request& request) {
    if (problem.is_backward()) return evaluate_backward(problem, norm, request);
    std::make_unique<Forward>(problem, norm, request)->run_populations();
}

}  // namespace benchrvv::reference

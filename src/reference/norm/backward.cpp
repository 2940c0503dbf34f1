// With g = diff_dst * scale, and z = (x - mean) * inverse:
//     diff_src = inverse * (g - mean of g - z * mean of g * z), over each population;
//     diff_scale = sum of diff_dst * z, and diff_shift = sum of diff_dst, over each channel.
// Given statistics do not depend on x, which leaves inverse * g. RMS norm has no mean of g.
#include <vector>

#include "reference/norm/pass.hpp"

namespace benchrvv::reference {
namespace {

using enum Argument;

class Backward : public NormPass {
public:
    Backward(const Problem& given, const Norm& kind, const Request& request)
        : NormPass(given, kind, request),
          channel_bound_(static_cast<double>(given.elements()) /
                             static_cast<double>(given.tensors[src].sizes[kind.channel_dimension]),
                         contract) {
        for (const Argument output : {diff_scale, diff_shift}) {
            if (problem.has(output))
                channel_sums(output).resize(problem.tensors[output].elements());
        }
    }

    void run_all() {
        run_populations();
        emit_channel_sums(diff_scale, gain_error);
        emit_channel_sums(diff_shift, 0);
    }

private:
    struct ChannelSum {
        double value = 0;
        double size = 0;
        double fraction = 0;
    };

    std::vector<ChannelSum>& channel_sums(Argument output) {
        return output == diff_scale ? scale_sums_ : shift_sums_;
    }

    void evaluate_group() override {
        read_statistics();
        const bool is_given = norm.operation.given_statistics;
        for (Index result = 0; result < results; ++result) {
            inverses[result] = 1 / std::sqrt(variances[result] + norm.operation.epsilon);
        }
        totals_.clear(results);
        moments_.clear(results);
        if (!is_given || problem.has(diff_scale) || problem.has(diff_shift)) {
            for_each_box(group.elements, [this](const Box& box) { add_up(box); });
        }
        for (Index result = 0; result < results; ++result) plan(result);
        for_each_box(group.elements, [this, is_given](const Box& box) {
            read_gradients(box);
            is_given ? scale_gradients(box) : centre_gradients(box);
            round_and_emit(diff_src, box);
            if (!problem.writes(diff_src1)) return;
            for_each_index(box.size(), [this](Index at) { expect(at, gradients_[at], 0); });
            round_and_emit(diff_src1, box);
        });
    }

    /// The gradients that the fused ReLU lets through, and their scales.
    void read_gradients(const Box& box) {
        read(diff_dst, box, gradients_);
        read_factors(box);
        if (!problem.has(workspace)) return;
        read(workspace, box, marks_);
        for_each_index(box.size(), [this](Index at) {
            gradients_[at] = blend(marks_[at] == 0, 0, gradients_[at]);
        });
    }

    void add_up(const Box& box) {
        read_gradients(box);
        read(src, box, sources);
        const Runs runs(group, box);
        const auto multiply = [this](Index at, double centre, double inverse) {
            products_[at] = gradients_[at] * (sources[at] - centre) * inverse;
        };
        runs.for_each(multiply, means, inverses);
        if (!norm.operation.given_statistics) {
            totals_.add(runs, [this](Index at) { return gradients_[at] * scales[at]; });
            moments_.add(runs, [this](Index at) { return products_[at] * scales[at]; });
        }
        add_to_channels(diff_scale, box, products_);
        add_to_channels(diff_shift, box, gradients_);
    }

    /// A channel meets many groups of populations, so its sums are kept until all are done.
    void add_to_channels(Argument output, const Box& box, const Numbers& terms) {
        if (!problem.has(output)) return;
        const Box channels = norm.channels_of(box);
        const Index count = channels.size();
        in_box_.clear(count);
        in_box_.add(Runs({channels, box}, box), [&terms](Index at) { return terms[at]; });
        ChannelSum* const sums = &channel_sums(output)[box.origin[norm.channel_dimension]];
        for_each_index(count, [this, sums](Index channel) {
            sums[channel].value += in_box_.values[channel];
            sums[channel].size += in_box_.sizes[channel];
            sums[channel].fraction += in_box_.fractions[channel];
        });
    }

    void emit_channel_sums(Argument output, double term_error) {
        const std::vector<ChannelSum>& sums = channel_sums(output);
        if (sums.empty()) return;
        for_each_box(whole(problem.tensors[output]), [&](const Box& box) {
            for (Index at = 0, count = box.size(); at < count; ++at) {
                const auto [value, size, fraction] = sums[box.origin[norm.channel_dimension] + at];
                const double error = channel_bound_.of(fraction, size) + term_error;
                expect(at, value, capped(size * error) + underflow);
            }
            round_and_emit(output, box);
        });
    }

    /// Leaves diff_src = g * inverse - offset - (x - mean) * tilt.
    void plan(Index result) {
        const double inverse = inverses[result];
        const double share = inverse / length;
        const double total_error =
            capped(totals_.sizes[result] * totals_.error(result)) + underflow;
        const double moment_error =
            capped(moments_.sizes[result] * (moments_.error(result) + gain_error)) + underflow;
        offsets_[result] = share * totals_.values[result];
        tilts_[result] = share * inverse * moments_.values[result];
        floor_errors[result] =
            share * total_error + 2 * gain_error * std::abs(offsets_[result]) + underflow;
        slope_errors[result] =
            share * inverse * moment_error + 3 * gain_error * std::abs(tilts_[result]);
        if (!norm.operation.root_mean_square) return;
        // oneDNN subtracts the mean of g in RMS norm too, although that is not its derivative.
        floor_errors[result] = contract == Contract::lenient
                                   ? floor_errors[result] + std::abs(offsets_[result])
                                   : underflow;
        offsets_[result] = 0;
    }

    void scale_gradients(const Box& box) {
        const auto element = [this](Index at, double inverse) {
            const double direct = gradients_[at] * scales[at] * inverse;
            expect(at, direct, capped(std::abs(direct) * gain_error + underflow * (1 + inverse)));
        };
        Runs(group, box).for_each(element, inverses);
    }

    void centre_gradients(const Box& box) {
        read(src, box, sources);
        const auto element = [this](Index at, double centre, double inverse, double offset,
                                    double tilt, double slope_error, double floor_error) {
            const double distance = sources[at] - centre;
            const double direct = gradients_[at] * scales[at] * inverse;
            const double error = std::abs(direct) * (gain_error + 4 * rounding) +
                                 std::abs(distance) * slope_error + floor_error +
                                 underflow * inverse;
            expect(at, direct - offset - distance * tilt, capped(error));
        };
        Runs(group, box)
            .for_each(element, means, inverses, offsets_, tilts_, slope_errors, floor_errors);
    }

    const SumBound channel_bound_;
    /// Of g and of g * z, for each population of the group.
    Sums totals_{sum_bound}, moments_{sum_bound};
    Numbers offsets_, tilts_;
    Sums in_box_{channel_bound_};
    std::vector<ChannelSum> scale_sums_, shift_sums_;
    Numbers gradients_, products_, marks_;
};

}  // namespace

void evaluate_backward(const Problem& problem, const Norm& norm, const Request& request) {
    std::make_unique<Backward>(problem, norm, request)->run_all();
}

}  // namespace benchrvv::reference

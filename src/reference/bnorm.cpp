// Batch normalization. Its bounds come from an error analysis for each channel, which leaves a few
// multiplications for each element. docs/numerics.md derives the constants.
#include <memory>
#include <optional>

#include "reference/channels.hpp"
#include "reference/families.hpp"
#include "reference/storage.hpp"

namespace benchrvv::reference {
namespace {

using Numbers = PerElement<double>;
using Index = std::int64_t;
using enum Argument;

/// The relative error of one f32 rounding.
constexpr double rounding = 0x1p-24;
/// That of scale / sqrt(var + eps), by Newton steps too, and of the product that it goes into.
constexpr double gain_error = 12 * rounding;
constexpr double underflow = 4 * single.smallest;

double positive_part(double x) {
    return x < 0 ? 0 : x;
}

class Evaluation {
public:
    Evaluation(const Problem& problem, const Buffers& inputs, const Consumer& consume,
               Summation summation)
        : problem_(problem),
          bnorm_(std::get<Bnorm>(problem.operation)),
          inputs_(inputs),
          consume_(consume),
          length_(static_cast<double>(problem.elements()) /
                  static_cast<double>(problem.tensors[src].sizes[1])) {
        const bool blocked = summation == Summation::blocked;
        sum_error_ = rounding * (blocked ? std::min(length_ + 4, 64.0) : length_ + 64);
        mean_error_ = blocked ? rounding * std::min(length_ + 1, 32.0) : sum_error_;
        for (const Argument argument : problem.arguments()) {
            locators_[argument].emplace(problem.tensors[argument]);
        }
        piece_.or_nan.fill(false);
        gate_.or_nan.fill(false);
    }

    void run(const Box& group) {
        group_ = group;
        channels_ = group.extent[1];
        read_channels(scale, gain_, 1);
        read_channels(shift, offset_, 0);
        read_channels(mean, mean_, 0);
        read_channels(var, variance_, 0);
        is_forward(bnorm_.direction) ? forward() : backward();
    }

private:
    void read(Argument argument, const Box& box, Numbers& into) {
        if (auto& locator = locators_[argument]) load(*locator, box, inputs_[argument], into);
    }

    void read_channels(Argument argument, Numbers& into, double otherwise) {
        std::fill_n(into.begin(), channels_, otherwise);
        if (problem_.reads(argument)) read(argument, channels_of(group_), into);
    }

    /// An infinite error leaves the element unspecified; an infinite or NaN result has none.
    void expect(Index index, double exact, double error) {
        const bool open = error == infinity;
        const double radius = std::abs(exact) < infinity ? error : 0;
        piece_.exact[index] = exact;
        piece_.low[index] = open ? -infinity : exact - radius;
        piece_.high[index] = open ? infinity : exact + radius;
    }

    void emit(Argument argument, const Box& box) {
        if (!problem_.writes(argument)) return;
        piece_.argument = argument;
        piece_.box = box;
        round_bounds(piece_, box.size(), problem_.tensors[argument].type);
        consume_(piece_);
    }

    void emit_channels(Argument argument, const Numbers& exact, const Numbers& error) {
        for (Index channel = 0; channel < channels_; ++channel) {
            expect(channel, exact[channel], error[channel]);
        }
        emit(argument, channels_of(group_));
    }

    /// Sums of the distances from each channel's first value, and of their squares, do not cancel
    /// by more than double can afford.
    void measure_statistics() {
        if (length_ > 0) read(src, channels_of(group_), mean_);
        for (Numbers& each : sums_) std::fill_n(each.begin(), channels_, 0);
        for (Index channel = 0; channel < channels_; ++channel) {
            if (!std::isfinite(mean_[channel])) mean_[channel] = 0;
        }
        for_each_box(group_, [&](const Box& box) {
            read(src, box, x_);
            const ChannelRuns runs(group_, box);
            runs.add_to(sums_[0],
                        [this](Index at, Index channel) { return x_[at] - mean_[channel]; });
            runs.add_to(sums_[1], [this](Index at, Index channel) {
                return (x_[at] - mean_[channel]) * (x_[at] - mean_[channel]);
            });
        });
        for (Index channel = 0; channel < channels_; ++channel) {
            const double distance = sums_[0][channel] / length_;
            mean_[channel] += distance;
            variance_[channel] = std::max(sums_[1][channel] / length_ - distance * distance, 0.0);
            bound_statistics(channel);
        }
        emit_channels(mean, mean_, mean_bound_);
        emit_channels(var, variance_, variance_bound_);
    }

    void bound_statistics(Index channel) {
        const double variance = variance_[channel];
        const double size = std::abs(mean_[channel]);
        const double bound = mean_error_ * size + sum_error_ * std::sqrt(variance) + underflow;
        mean_bound_[channel] = bound;
        // Squares taken around a mean that is off by d exceed the variance by d * d.
        variance_bound_[channel] = 2 * sum_error_ * variance + bound * bound + underflow;
        const bool overflows = std::max(size, variance + bound * bound) * length_ > single.highest;
        if (overflows || length_ == 0) mean_bound_[channel] = variance_bound_[channel] = infinity;
    }

    /// Leaves y = (x - mean) * gain + offset, with an error of |x - mean| * slope + floor.
    void plan_forward(Index channel) {
        const double spread = variance_[channel] + bnorm_.epsilon;
        const double least = std::max(variance_[channel] - variance_bound_[channel], 0.0);
        const double bound = variance_bound_[channel];
        // How far the variance's error can move 1 / sqrt(var + eps), up or down.
        const double drift = bound == 0 ? 0
                                        : std::max(std::sqrt(spread / (least + bnorm_.epsilon)) - 1,
                                                   1 - std::sqrt(spread / (spread + bound)));
        gain_[channel] /= std::sqrt(spread);
        const double gain = std::abs(gain_[channel]);
        slope_error_[channel] = gain * (drift + gain_error) + underflow;
        floor_error_[channel] = gain * (1 + drift) * mean_bound_[channel] +
                                rounding * std::abs(offset_[channel]) + underflow;
        const bool divides_by_zero = !bnorm_.given_statistics && least + bnorm_.epsilon == 0;
        if (divides_by_zero || mean_bound_[channel] == infinity) floor_error_[channel] = infinity;
    }

    void forward() {
        if (bnorm_.given_statistics) {
            std::fill_n(mean_bound_.begin(), channels_, 0);
            std::fill_n(variance_bound_.begin(), channels_, 0);
        } else {
            measure_statistics();
        }
        for (Index channel = 0; channel < channels_; ++channel) plan_forward(channel);
        other_.fill(0);
        for_each_box(group_, [&](const Box& box) {
            read(src, box, x_);
            read(src1, box, other_);
            ChannelRuns(group_, box).for_each([this](Index at, Index channel) {
                const double distance = x_[at] - mean_[channel];
                const double y = distance * gain_[channel] + offset_[channel] + other_[at];
                // Capped, so that only the channel can make the error infinite.
                const double own = std::min(
                    single.highest, std::abs(distance) * slope_error_[channel] +
                                        2 * rounding * (std::abs(y) + std::abs(other_[at])));
                expect(at, y, own + floor_error_[channel]);
            });
            finish_forward(box);
        });
    }

    void finish_forward(const Box& box) {
        const Index count = box.size();
        if (problem_.writes(workspace)) emit_workspace(box);
        if (bnorm_.relu || bnorm_.add_relu) rectify(count, 0);
        for (const PostOp& post_op : problem_.post_ops()) {
            rectify(count, std::get<Eltwise>(post_op).alpha);
        }
        emit(dst, box);
    }

    void emit_workspace(const Box& box) {
        gate_.argument = workspace;
        gate_.box = box;
        for_each_index(box.size(), [this](Index at) {
            gate_.exact[at] = piece_.exact[at] > 0 ? 1 : 0;
            gate_.low[at] = piece_.low[at] > 0 ? 1 : 0;
            gate_.high[at] = piece_.high[at] <= 0 ? 0 : 1;
        });
        consume_(gate_);
    }

    void rectify(Index count, double slope) {
        if (slope == 0) {
            for_each_index(count, [this](Index at) {
                const bool open = piece_.low[at] == -infinity && piece_.high[at] == infinity;
                piece_.exact[at] = positive_part(piece_.exact[at]);
                piece_.low[at] = open ? -infinity : positive_part(piece_.low[at]);
                piece_.high[at] = positive_part(piece_.high[at]);
            });
            return;
        }
        for_each_index(count, [this, slope](Index at) {
            const auto leaky = [slope](double x) { return x < 0 ? slope * x : x; };
            const double low = piece_.low[at];
            const double high = piece_.high[at];
            const double least = low < 0 && high > 0 ? 0 : leaky(high);
            const bool open = low == -infinity && high == infinity;
            piece_.exact[at] = leaky(piece_.exact[at]);
            piece_.low[at] = open ? low : std::min(leaky(low), least);
            piece_.high[at] = std::max(leaky(low), leaky(high));
        });
    }

    /// Leaves x in `x_`, and in `other_` the gradient that the fused ReLU lets through.
    void read_backward(const Box& box) {
        read(src, box, x_);
        read(diff_dst, box, other_);
        if (!problem_.has(workspace)) return;
        read(workspace, box, passed_);
        for_each_index(box.size(),
                       [this](Index at) { other_[at] = passed_[at] == 0 ? 0 : other_[at]; });
    }

    void sum_gradients() {
        for_each_box(group_, [&](const Box& box) {
            read_backward(box);
            const ChannelRuns runs(group_, box);
            const auto moment = [this](Index at, Index channel) {
                return other_[at] * (x_[at] - mean_[channel]);
            };
            runs.add_to(sums_[0], [this](Index at, Index) { return other_[at]; });
            runs.add_to(sums_[1], [this](Index at, Index) { return std::abs(other_[at]); });
            runs.add_to(sums_[2], moment);
            runs.add_to(sums_[3], [moment](Index at, Index c) { return std::abs(moment(at, c)); });
        });
    }

    /// Leaves dx = g * gain - offset - (x - mean) * tilt, and the sums as outputs with errors.
    void plan_backward(Index channel) {
        auto& [total, total_error, moment, moment_error] = sums_;
        const double inverse = 1 / std::sqrt(variance_[channel] + bnorm_.epsilon);
        const auto bound = [](double size, double error) {
            return std::isfinite(size) ? size * error + underflow : 0;
        };
        moment[channel] *= inverse;
        total_error[channel] = bound(total_error[channel], sum_error_);
        moment_error[channel] = bound(moment_error[channel] * inverse, sum_error_ + gain_error);
        gain_[channel] *= inverse;
        offset_[channel] = tilt_[channel] = slope_error_[channel] = 0;
        floor_error_[channel] = underflow;
        if (bnorm_.given_statistics) return;
        const double share = gain_[channel] / length_;
        offset_[channel] = share * total[channel];
        tilt_[channel] = share * inverse * moment[channel];
        floor_error_[channel] +=
            std::abs(share) * total_error[channel] + 2 * gain_error * std::abs(offset_[channel]);
        slope_error_[channel] = std::abs(share) * inverse * moment_error[channel] +
                                3 * gain_error * std::abs(tilt_[channel]);
    }

    void backward() {
        for (Numbers& each : sums_) std::fill_n(each.begin(), channels_, 0);
        const bool given = bnorm_.given_statistics;
        if (!given || problem_.has(diff_scale) || problem_.has(diff_shift)) sum_gradients();
        for (Index channel = 0; channel < channels_; ++channel) plan_backward(channel);
        emit_channels(diff_shift, sums_[0], sums_[1]);
        emit_channels(diff_scale, sums_[2], sums_[3]);
        for_each_box(group_, [&](const Box& box) {
            read_backward(box);
            ChannelRuns(group_, box).for_each([this, given](Index at, Index channel) {
                const double distance = given ? 0 : x_[at] - mean_[channel];
                const double direct = other_[at] * gain_[channel];
                const double error = std::abs(direct) * (gain_error + 4 * rounding) +
                                     std::abs(distance) * slope_error_[channel] +
                                     floor_error_[channel];
                expect(at, direct - offset_[channel] - distance * tilt_[channel],
                       std::min(single.highest, error));
            });
            emit(diff_src, box);
            if (!problem_.writes(diff_src1)) return;
            for_each_index(box.size(), [this](Index at) { expect(at, other_[at], 0); });
            emit(diff_src1, box);
        });
    }

    const Problem& problem_;
    const Bnorm& bnorm_;
    const Buffers& inputs_;
    const Consumer& consume_;
    PerArgument<std::optional<Locator>> locators_;
    double length_;
    /// The errors of a sum, relative to the sum of its terms' sizes, and of a mean, to itself.
    double sum_error_;
    double mean_error_;

    Box group_;
    Index channels_ = 0;
    // For each channel of the group.
    Numbers mean_, variance_, mean_bound_, variance_bound_;
    Numbers gain_, offset_, tilt_, slope_error_, floor_error_;
    std::array<Numbers, 4> sums_;
    // For each element of a box.
    Numbers x_, other_, passed_;
    Piece piece_, gate_;
};

}  // namespace

void evaluate_bnorm(const Problem& problem, const Buffers& inputs, const Consumer& consume,
                    Summation summation) {
    const auto evaluation = std::make_unique<Evaluation>(problem, inputs, consume, summation);
    for_each_channel_group(problem.tensors[src], [&](const Box& group) { evaluation->run(group); });
}

}  // namespace benchrvv::reference

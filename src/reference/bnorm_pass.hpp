// What the two directions of batch normalization share. Their bounds come from an error analysis
// for each channel, which leaves a few multiplications for each element. See docs/numerics.md.
#pragma once

#include <memory>

#include "reference/channels.hpp"
#include "reference/families.hpp"
#include "reference/storage.hpp"

namespace benchrvv::reference {

class BnormPass {
public:
    BnormPass(const Problem& given, const Buffers& inputs, const Consumer& consume,
              Summation summation)
        : problem(given),
          bnorm(std::get<Bnorm>(problem.operation)),
          length(static_cast<double>(problem.elements()) /
                 static_cast<double>(problem.tensors[Argument::src].sizes[1])),
          sum_error(rounding *
                    (summation == Summation::blocked ? std::min(length + 4, 64.0) : length + 64)),
          mean_error(summation == Summation::blocked ? std::min(sum_error, 32 * rounding)
                                                     : sum_error),
          inputs_(inputs),
          consume_(consume) {
        for (const Argument argument : problem.arguments()) {
            locators_[argument] = std::make_unique<Locator>(problem.tensors[argument]);
        }
        piece.or_nan.fill(false);
    }

protected:
    using Numbers = PerElement<double>;
    using Index = std::int64_t;

    /// The relative error of one f32 rounding.
    static constexpr double rounding = 0x1p-24;
    /// That of scale / sqrt(var + eps), by Newton steps too, and of the product that it goes into.
    static constexpr double gain_error = 12 * rounding;
    static constexpr double underflow = 4 * single.smallest;

    void begin(const Box& next_group) {
        group = next_group;
        channels = group.extent[1];
        read_channels(Argument::scale, gains, 1);
        read_channels(Argument::shift, offsets, 0);
        read_channels(Argument::mean, means, 0);
        read_channels(Argument::var, variances, 0);
    }

    void read(Argument argument, const Box& box, Numbers& into) {
        if (problem.reads(argument)) load(*locators_[argument], box, inputs_[argument], into);
    }

    /// An infinite error leaves the element unspecified; an infinite or NaN result has no other.
    void expect(Index index, double exact, double error) {
        const bool open = error == infinity;
        const double radius = std::abs(exact) < infinity ? error : 0;
        piece.exact[index] = exact;
        piece.low[index] = open ? -infinity : exact - radius;
        piece.high[index] = open ? infinity : exact + radius;
    }

    /// The error that an element brings itself stays finite, even that of an infinite element.
    static double capped(double error) { return error < 0x1p200 ? error : 0x1p200; }

    void emit(Piece& result, Argument argument, const Box& box) {
        result.argument = argument;
        result.box = box;
        consume_(result);
    }

    void round_and_emit(Argument argument, const Box& box) {
        round_bounds(piece, box.size(), problem.tensors[argument].type);
        emit(piece, argument, box);
    }

    void emit_channels(Argument argument, const Numbers& exact, const Numbers& error) {
        if (!problem.writes(argument)) return;
        for (Index channel = 0; channel < channels; ++channel) {
            expect(channel, exact[channel], error[channel]);
        }
        round_and_emit(argument, channels_of(group));
    }

    void clear(Numbers& numbers) const { std::fill_n(numbers.begin(), channels, 0); }

    const Problem& problem;
    const Bnorm& bnorm;
    /// The elements of one channel.
    const double length;
    /// The error of a sum relative to the sum of its terms' sizes, and of a mean relative to
    /// itself.
    const double sum_error;
    const double mean_error;

    Box group;
    Index channels = 0;
    // For each channel of the group. An element's error is |x - mean| * slope_error + floor_error.
    Numbers means, variances, gains, offsets, slope_errors, floor_errors;
    // For each element of a box.
    Numbers sources;
    Piece piece;

private:
    void read_channels(Argument argument, Numbers& into, double otherwise) {
        std::fill_n(into.begin(), channels, otherwise);
        read(argument, channels_of(group), into);
    }

    const Buffers& inputs_;
    const Consumer& consume_;
    PerArgument<std::unique_ptr<Locator>> locators_;
};

}  // namespace benchrvv::reference

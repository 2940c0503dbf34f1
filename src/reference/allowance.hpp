// The error that the contract allows a function that cannot be computed exactly.
#pragma once

#include <cmath>

#include "reference/interval.hpp"

namespace benchrvv::reference {

/// For the elementary functions, and for composed functions and derivatives.
inline constexpr double elementary_ulps = 4;
inline constexpr double composed_ulps = 8;

/// The least number that is within `ulps` of some number from `low` to `high`. The ulp doubles at
/// a power of two, so an error there can reach further down than one at `low`.
inline double lowest_within(double ulps, double low, double high, const Format& format = single) {
    const double ulp = format.ulp(low);
    const double next_power = 2 * ulp / format.epsilon;
    const double from_power = next_power <= high ? next_power - 2 * ulps * ulp : infinity;
    return std::min(low - ulps * ulp, from_power);
}

/// Also admits the values of `format` within `ulps` of the interval, on each end's side of zero.
[[gnu::always_inline]] inline Value widened(Value value, double ulps,
                                            const Format& format = single) {
    if (!value.has_numbers()) return value;
    const double low = format.round_up(lowest_within(ulps, value.low, value.high, format));
    const double high = -format.round_up(lowest_within(ulps, -value.high, -value.low, format));
    value.low = std::min(value.low, value.low > 0 ? std::max(low, 0.0) : low);
    value.high = std::max(value.high, value.high < 0 ? std::min(high, 0.0) : high);
    return value;
}

/// An argument after it has moved by up to 4 ulp, which stands for the roundings inside a formula.
/// It does not move to zero, from it or across it: functions have their poles and steps there.
[[gnu::always_inline]] inline Value moved(const Value& x) {
    const auto lowered = [](double low, double high) {
        const double lowest = lowest_within(4, low, high);
        return low < 0 ? lowest : std::min(low, std::max(lowest, single.smallest));
    };
    // The common case: one normal number, which cannot come near zero.
    if (x.is_point() && std::abs(x.low) > smallest_normal) {
        const double move = 4 * single.ulp(x.low);
        return {x.exact, x.low - move, x.high + move, x.or_nan};
    }
    if (!x.has_numbers()) return x;
    return {x.exact, lowered(x.low, x.high), -lowered(-x.high, -x.low), x.or_nan};
}

/// A result below the smallest normal may be 0, and one above the largest becomes infinite.
inline Value maybe_flushed(Value value) {
    if (std::max(value.low, -value.high) < smallest_normal) value.admit(0);
    return maybe_rounded(value);
}

/// Whether y is a limit of 0 at an infinite x, which allows no error.
inline bool vanishes_at_infinity(const Value& x, const Value& y) {
    return std::isinf(x.low) && x.is_point() && y.low == 0;
}

/// An elementary function, such as exp.
template <class Function>
Value elementary(const Value& x, Function function, TurningPoints turning_points = {}) {
    const Value y = true_image(x, function, turning_points);
    return vanishes_at_infinity(x, y) ? y : maybe_flushed(widened(y, elementary_ulps));
}

/// A composed function or a derivative, times `factor`. Its error comes after x has moved.
template <class Function>
Value composed(const Value& x, Function function, TurningPoints turning_points = {},
               double factor = 1) {
    Value y = true_image(moved(x), function, turning_points);
    if (vanishes_at_infinity(x, y)) return y;
    if (factor != 1) y = gated(exactly(factor), maybe_flushed(y));
    return maybe_flushed(widened(y, composed_ulps));
}

/// For a formula that comes to inf * 0 at an infinity, as x * gate(x) does where the gate shuts.
/// It has its limit there, and `may_be_nan` admits NaN besides.
template <class Function>
Value composed_with_limits(const Value& x, Function function, bool may_be_nan,
                           TurningPoints turning_points = {}) {
    const auto with_limits = [&](double at) {
        // 2^300 stands for infinity: it is far beyond f32, and its cube still fits a double.
        return std::isinf(at) ? single.overflow(function(std::copysign(0x1p300, at)))
                              : function(at);
    };
    Value y = composed(x, with_limits, turning_points);
    y.or_nan |= may_be_nan && (x.low == -infinity || x.high == infinity);
    return y;
}

}  // namespace benchrvv::reference

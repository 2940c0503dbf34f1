// The error that the contract allows a function that cannot be computed exactly.
#pragma once

#include <cmath>

#include "reference/interval.hpp"

namespace benchrvv::reference {

/// Also admits the values of `format` within `ulps` of either end, on that end's side of zero.
inline Value widened(Value value, double ulps, const Format& format = single) {
    if (!value.has_numbers()) return value;
    const double low = format.round_up(value.low - ulps * format.ulp(value.low));
    const double high = format.round_down(value.high + ulps * format.ulp(value.high));
    value.low = std::min(value.low, value.low > 0 ? std::max(low, 0.0) : low);
    value.high = std::max(value.high, value.high < 0 ? std::min(high, 0.0) : high);
    return value;
}

/// A result below the smallest normal may be 0, and one above the largest becomes infinite.
inline Value maybe_flushed(Value value) {
    if (value.low < smallest_normal && value.high > -smallest_normal) value.admit(0);
    return maybe_rounded(value);
}

/// The elementary functions, given the argument and the true result: 4 ulp.
inline Value elementary(double x, double result) {
    if (std::isinf(x) && result == 0) return exactly(0);
    return maybe_flushed(widened(exactly(result), 4));
}

/// Composed functions and derivatives, times `factor`: 8 ulp, after x has moved by up to 4 ulp.
/// It does not move to zero or across it, where functions have their poles and steps.
template <class Function>
Value composed(double x, Function function, double factor = 1) {
    Value value = exactly(function(x));
    if (std::isinf(x) && value.exact == 0) return value;
    if (std::isfinite(x) && x != 0) {
        const double move = 4 * single.ulp(x);
        value.admit(function(std::copysign(std::abs(x) + move, x)));
        value.admit(function(std::copysign(std::max(std::abs(x) - move, single.smallest), x)));
    }
    if (factor != 1) value = gated(exactly(factor), maybe_flushed(value));
    return maybe_flushed(widened(value, 8));
}

/// For a formula with a term x * gate(x), which is inf * 0 where the gate shuts at an infinity.
/// The limit will do there, and so will NaN.
template <class Function>
Value composed_with_gate(double x, Function function, bool may_be_nan) {
    if (!std::isinf(x)) return composed(x, function);
    // Far beyond f32, yet its cube is a double.
    const double limit = single.overflow(function(std::copysign(0x1p300, x)));
    Value value = composed(x, [&](double) { return limit; });
    value.or_nan = may_be_nan || limit == 0;
    return value;
}

}  // namespace benchrvv::reference

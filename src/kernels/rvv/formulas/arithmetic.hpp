// The binary algorithms, on vectors of any one element type. Integers saturate. The second operand
// may be a scalar.
#pragma once

#include "kernels/rvv/formula.hpp"

namespace benchrvv::rvv {

template <IsVector Value>
BENCHRVV_INLINE Value mul_saturating(auto v, Value a, auto b) {
    if constexpr (IsFloat<Value>) {
        return mul(v, a, b);
    } else {
        return narrow_saturating(v, mul_widening(v, a, b));
    }
}

template <BinaryAlgorithm algorithm>
BENCHRVV_INLINE auto compare(auto v, auto a, auto b) {
    using enum BinaryAlgorithm;
    if constexpr (algorithm == ge) return greater_equal(v, a, b);
    if constexpr (algorithm == gt) return greater(v, a, b);
    if constexpr (algorithm == le) return less_equal(v, a, b);
    if constexpr (algorithm == lt) return less(v, a, b);
    if constexpr (algorithm == eq) return equal(v, a, b);
    if constexpr (algorithm == ne) return not_equal(v, a, b);
}

/// b unless `a_wins` or a is NaN. Where b is NaN no comparison holds, so it wins by itself.
BENCHRVV_INLINE auto winner_or_nan(auto v, auto a_wins, auto a, auto b) {
    return select(v, __riscv_vmandn(equal(v, a, a), a_wins, v.vl), b, a);
}

template <BinaryAlgorithm algorithm, int group>
struct Arithmetic {
    static constexpr int lmul = group;

    template <class Value>
    BENCHRVV_INLINE Value operator()(auto v, Value a, auto b) const {
        using Algorithm = BinaryAlgorithm;
        using Element = ElementOf<Value>;
        if constexpr (algorithm == Algorithm::add) {
            return add_saturating(v, a, b);
        } else if constexpr (algorithm == Algorithm::sub) {
            return sub_saturating(v, a, b);
        } else if constexpr (algorithm == Algorithm::mul) {
            return mul_saturating(v, a, b);
        } else if constexpr (algorithm == Algorithm::div) {
            return div(v, a, b);
        } else if constexpr (algorithm == Algorithm::min && IsFloat<Value>) {
            return winner_or_nan(v, less_equal(v, a, b), a, b);
        } else if constexpr (algorithm == Algorithm::max && IsFloat<Value>) {
            return winner_or_nan(v, greater_equal(v, a, b), a, b);
        } else if constexpr (algorithm == Algorithm::min) {
            return min(v, a, b);
        } else if constexpr (algorithm == Algorithm::max) {
            return max(v, a, b);
        } else {
            return select(v, compare<algorithm>(v, a, b), Element{1}, Element{0});
        }
    }
};

template <int group>
struct Select {
    static constexpr int lmul = group;
    BENCHRVV_INLINE auto operator()(auto v, auto a, auto b, auto condition) const {
        return select(v, equal(v, condition, 0), b, a);
    }
};

/// The quotient of two 8-bit integers, to within far less than its distance from a tie, and exact
/// when it is one.
struct SmallQuotient {
    static constexpr int lmul = 4;
    BENCHRVV_INLINE auto operator()(auto v, auto a, auto b) const {
        // Only a zero notices, and then the quotient saturates.
        const auto divisor = add(v, as_vector(v, b), 0x1p-40F);
        const auto estimate = estimate_reciprocal(v, divisor);
        const auto inverse = mul(v, estimate, sub_from(v, mul(v, divisor, estimate), 2.0F));
        const auto quotient = mul(v, a, inverse);
        return mul_add(v, negated_mul_add(v, divisor, quotient, a), inverse, quotient);
    }
};

}  // namespace benchrvv::rvv

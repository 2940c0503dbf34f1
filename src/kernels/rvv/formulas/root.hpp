// The square root and its derivatives. vfsqrt and vfdiv take as long as 40 multiplications, so
// these refine the 7-bit estimates instead.
#pragma once

#include <limits>

#include "kernels/rvv/formula.hpp"

namespace benchrvv::rvv {

/// Correctly rounded for every input: coupled Newton steps on sqrt(x) and 1 / (2 sqrt(x)), then one
/// on the exact residual (Markstein).
template <int steps>
BENCHRVV_INLINE auto refined_root(auto v, auto x) {
    using Limits = std::numeric_limits<float>;
    // Neither 0 nor infinity may meet the other in a product.
    const auto estimate = estimate_reciprocal_sqrt(v, add(v, x, Limits::denorm_min()));
    const auto finite = min(v, x, Limits::max());
    auto root = mul(v, finite, estimate);
    auto half_inverse = mul(v, estimate, 0.5F);
    for (int step = 0; step < steps; ++step) {
        const auto error = step == 0 ? negated_mul_add(v, estimate, mul(v, root, 0.5F), 0.5F)
                                     : negated_mul_add(v, root, half_inverse, 0.5F);
        root = mul_add(v, root, error, root);
        half_inverse = mul_add(v, half_inverse, error, half_inverse);
    }
    root = mul_add(v, negated_mul_add(v, root, root, finite), half_inverse, root);
    // This is below the root of every finite x, and it is the root of infinity.
    const auto floor = as<std::int32_t>(mul(v, x, 0x1p-65F));
    return as<float>(max(v, as<std::int32_t>(root), floor));
}

/// For f16 and bf16 inputs and results.
struct ShortSqrt {
    static constexpr int lmul = 4;
    BENCHRVV_INLINE auto operator()(auto v, auto x) const { return refined_root<1>(v, x); }
};

struct Sqrt {
    static constexpr int lmul = 4;
    BENCHRVV_INLINE auto operator()(auto v, auto x) const {
        // The residual of a small x would underflow.
        const auto small = less(v, x, 0x1p-64F);
        return mul_where(v, small, refined_root<2>(v, mul_where(v, small, x, 0x1p64F)), 0x1p-32F);
    }

    /// With r the estimate and e = 1 - x r^2, 1 / sqrt(x) = r (1 + e/2 + 3e^2/8 + ...). The linear
    /// term takes up three quarters of the cubic one over |e| < 0.0127.
    BENCHRVV_INLINE auto operator()(auto v, auto x, auto dy) const {
        const auto estimate = estimate_reciprocal_sqrt(v, x);
        // At 0 and infinity the estimate is exact and e is NaN, which max drops.
        const auto error = max(v, negated_mul_add(v, mul(v, x, estimate), estimate, 1.0F), -1.0F);
        const auto series = mul_add(v, add(v, mul(v, error, 0.1875F), 0.250019F), error, 0.5F);
        return mul(v, mul(v, series, estimate), dy);
    }
};

template <>
struct Formula<EltwiseAlgorithm::sqrt> : PlainFormula<Sqrt> {
    template <Precision precision>
    static auto forward(float /*alpha*/, float /*beta*/, auto use) {
        return use(std::conditional_t<precision == Precision::half, ShortSqrt, Sqrt>{});
    }
};

/// With r the estimate and e = 1 - 2yr, 1 / (2y) = r (1 + e + e^2 + ...).
struct SqrtDerivativeFromResult {
    static constexpr int lmul = 4;
    BENCHRVV_INLINE auto operator()(auto v, auto y, auto dy) const {
        const auto twice = add(v, y, y);
        const auto estimate = estimate_reciprocal(v, twice);
        const auto error = max(v, negated_mul_add(v, twice, estimate, 1.0F), -1.0F);
        const auto series = mul_add(v, add(v, error, 1.0F), error, 1.0F);
        return mul(v, mul(v, series, estimate), dy);
    }
};

template <>
struct Formula<EltwiseAlgorithm::sqrt_dst> : PlainFormula<SqrtDerivativeFromResult> {};

}  // namespace benchrvv::rvv

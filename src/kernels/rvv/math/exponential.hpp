// The exponentials that the formulas are built from. Each splits its argument into an integer n
// and a small rest, takes a polynomial of the rest, and adds n to the exponent.
//
// Those in base 2 have a rest in [-1/2, 1/2], and leave it to the caller to multiply by log2 e.
// That rounding moves the input by less than an ulp, which only the composed functions may do.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "kernels/rvv/math/coefficients.hpp"
#include "kernels/rvv/math/polynomial.hpp"

namespace benchrvv::rvv {

inline constexpr float log2_e = std::numbers::log2e_v<float>;
inline constexpr float ln_2 = std::numbers::ln2_v<float>;
inline constexpr auto ln_2_rest = static_cast<float>(std::numbers::ln2 - ln_2);

/// A sum with this has no fraction bits, so adding it rounds, and leaves the integer in the low
/// bits. Such a sum is called `shifted` here.
inline constexpr float shifter = 0x1.8p23F;
inline constexpr float exponent_bias = 127;

/// The float whose exponent field is the low bits of `shifted`: 0 for 0, and for a canonical NaN.
BENCHRVV_INLINE auto power_of_two(auto v, auto shifted) {
    return as<float>(shift_left(v, as<std::uint32_t>(shifted), 23));
}

/// x - n ln 2. One step is off by |n| / 31 ulp of the exponential, so full precision takes two.
template <Precision precision>
BENCHRVV_INLINE auto natural_rest(auto v, auto x, auto n) {
    const auto rest = negated_mul_add(v, n, ln_2, x);
    return precision == Precision::full ? negated_mul_add(v, n, ln_2_rest, rest) : rest;
}

/// max(min(x * first, high) * second, low), for low < 0 < high and second > 0, keeping NaN.
BENCHRVV_INLINE auto scaled_within(auto v, auto x, float first, float high, float second,
                                   float low) {
    const auto flipped = at_least_negative(v, mul(v, x, -first), -high);
    return at_least_negative(v, mul(v, flipped, -second), low);
}

/// NaN becomes `high`.
BENCHRVV_INLINE auto within(auto v, auto x, float low, float high) {
    return max(v, min(v, x, high), low);
}

/// 2^(z + k) for shift = `shifter` + `exponent_bias` + k. It is 0 where z + k rounds to -127.
template <Precision precision, std::size_t residents>
BENCHRVV_INLINE auto shifted_exp2(auto v, auto z, float shift) {
    constexpr auto terms = choose<precision>(coefficients::exp2_full, coefficients::exp2_half);
    const auto shifted = add(v, z, shift);
    const auto rest = sub(v, z, sub(v, shifted, shift));
    return mul(v, horner<residents>(v, rest, terms), power_of_two(v, shifted));
}

/// gain * 2^z, for z in [lowest, 85] or a canonical NaN. The gain keeps the result normal far below
/// the point where 2^z is not, so the exponent can be added as an integer, in one operation. Users
/// cancel the gain in a ratio or with their last multiply, which also underflows gradually.
template <Precision precision>
struct RaisedExp2 {
    static constexpr auto terms =
        choose<precision>(coefficients::exp2_full, monic(coefficients::exp2_half));
    static constexpr float gain = terms[0] * 0x1p34F;
    /// 2^lowest rounds to zero.
    static constexpr float lowest = -159;

    template <std::size_t residents = 4>
    BENCHRVV_INLINE static auto of(auto v, auto z) {
        const auto shifted = add(v, z, shifter + 34);
        const auto rest = sub(v, z, sub(v, shifted, shifter + 34));
        const auto mantissa = as<std::uint32_t>(horner<residents>(v, rest, terms));
        return as<float>(integer_mul_add(v, as<std::uint32_t>(shifted), 1U << 23, mantissa));
    }
};

/// The same down to 2^-133.5, and 0 below, at one more operation. It is for x * gate with x near
/// -90, where a gate with fewer bits would spoil a subnormal product.
struct FlushedExp2 {
    static constexpr float gain = 0x1p7F;
    static constexpr float lowest = -exponent_bias - 7;

    BENCHRVV_INLINE static auto of(auto v, auto z) {
        return shifted_exp2<Precision::full, 4>(v, z, shifter - lowest);
    }
};

/// For factor * 2^z with z <= 0, where a large factor may lift an underflow back into range. The
/// factor is rest * 2^exponent, and `of` gives 2^(z + exponent), or 0 below the smallest normal.
template <Precision precision>
struct WeightedExp2 {
    float exponent;
    float rest;
    float shift;
    float lowest;

    BENCHRVV_INLINE static WeightedExp2 times(double factor) {
        const double power = std::clamp(std::logb(factor) + 1, 0.0, 127.0);
        const auto exponent = static_cast<float>(power);
        return {exponent, static_cast<float>(factor * std::exp2(-power)),
                shifter + exponent_bias + exponent, -exponent_bias - exponent};
    }

    /// A canonical NaN stays.
    template <std::size_t residents = 4>
    [[nodiscard]] BENCHRVV_INLINE auto of(auto v, auto z) const {
        return shifted_exp2<precision, residents>(v, at_least_negative(v, z, lowest), shift);
    }
};

}  // namespace benchrvv::rvv

// The chains that are common enough to get a loop of their own: a residual add with its ReLU, and
// the sum and the product of quantized tensors.
#include <cmath>

#include "kernels/rvv/operations.hpp"
#include "kernels/rvv/strips.hpp"

namespace benchrvv::rvv {
namespace {

template <class Value>
BENCHRVV_INLINE auto scaled([[maybe_unused]] auto v, Value x, float factor) {
    if constexpr (IsVector<Value>) {
        return mul(v, x, factor);
    } else {
        return x * factor;
    }
}

template <int group>
struct SumWithRelu {
    static constexpr int lmul = group;
    BENCHRVV_INLINE auto operator()(auto v, auto a, auto b) const {
        return at_least_positive(v, add(v, a, b), 0);
    }
};

template <bool relu>
struct WeightedSum {
    static constexpr int lmul = 4;
    float left_scale;
    float right_scale;
    BENCHRVV_INLINE auto operator()(auto v, auto a, auto b) const {
        const auto sum = mul_add(v, a, left_scale, scaled(v, b, right_scale));
        if constexpr (relu) return at_least_positive(v, sum, 0);
        return sum;
    }
};

struct WeightedProduct {
    static constexpr int lmul = 4;
    float left_scale;
    float right_scale;
    BENCHRVV_INLINE auto operator()(auto v, auto a, auto b) const {
        return mul(v, mul(v, a, left_scale), scaled(v, b, right_scale));
    }
};

/// The exact sum of two 8-bit values with weights that are small multiples of 2^-shift.
template <class Result>
struct FixedPointSum {
    static constexpr int lmul = 16;
    std::int8_t left_weight;
    std::int8_t right_weight;
    std::uint8_t shift;

    template <class Left, class Right>
    BENCHRVV_INLINE auto operator()(auto v, Left a, Right b) const {
        auto sum = as<std::int16_t>(mul_widening(v, a, left_weight));
        if constexpr (!IsVector<Right>) {
            sum = add_saturating(v, sum, static_cast<std::int16_t>(right_weight * b));
        } else if constexpr (IsSigned<Right>) {
            sum = __riscv_vwmacc(sum, right_weight, b, v.vl);
        } else {
            sum = __riscv_vwmaccsu(sum, right_weight, b, v.vl);
        }
        if constexpr (std::is_signed_v<Result>) {
            return narrow_saturating(v, sum, shift);
        } else {
            return narrow_saturating(v, as<std::uint16_t>(max(v, sum, 0)), shift);
        }
    }
};

/// The shift that makes both scales weights of at most 6 bits, or -1.
int fixed_point_shift(const ScaledSum& sum) {
    for (int shift = 0; shift < 15 && sum.left_scale >= 0; ++shift) {
        const auto fits = [&](float scale) {
            const float weight = std::ldexp(scale, shift);
            return std::abs(weight) <= 64 && weight == std::trunc(weight);
        };
        if (fits(sum.left_scale) && fits(sum.right_scale)) return shift;
    }
    return -1;
}

/// Calls `body` with three elements of the given types, if they are all one float type or all have
/// 8 bits.
Operation with_common_types(DataType left, DataType right, DataType result, auto body) {
    const auto with_byte = [](DataType type, auto next) {
        return type == DataType::s8 ? next(std::int8_t{}) : next(std::uint8_t{});
    };
    if (size_of(left) == 1 && size_of(right) == 1 && size_of(result) == 1) {
        return with_byte(left, [&](auto a) {
            return with_byte(right, [&](auto b) {
                return with_byte(result, [&](auto c) { return body(a, b, c); });
            });
        });
    }
    if (left != result || right != result || is_integer(result)) return {};
    if (result == DataType::f16) return body(Stored<DataType::f16>{}, _Float16{}, _Float16{});
    if (result == DataType::f32) return body(0.0F, 0.0F, 0.0F);
    constexpr Stored<DataType::bf16> bits{};
    return body(bits, bits, bits);
}

}  // namespace

Operation sum_operation(const ScaledSum& sum, DataType left, DataType right, DataType result) {
    return with_common_types(left, right, result, [&]<class A, class B, class C>(A, B, C) {
        const auto with = [](const auto& function) {
            return broadcasting_operation<C, A, B>(via_floats<C>(function));
        };
        if constexpr (sizeof(C) == 1) {
            if (const int shift = fixed_point_shift(sum); shift >= 0) {
                const auto weight = [=](float scale) {
                    return static_cast<std::int8_t>(std::ldexp(scale, shift));
                };
                return broadcasting_operation<C, A, B>(
                    FixedPointSum<C>{weight(sum.left_scale), weight(sum.right_scale),
                                     static_cast<std::uint8_t>(shift)});
            }
        } else if (sum.relu) {
            return sum.left_scale == 1 && sum.right_scale == 1
                       ? with(SumWithRelu<sizeof(C) == 4 ? 8 : 4>{})
                       : with(WeightedSum<true>{sum.left_scale, sum.right_scale});
        }
        return with(WeightedSum<false>{sum.left_scale, sum.right_scale});
    });
}

Operation product_operation(const Binary& binary, DataType left, DataType right, DataType result) {
    return with_common_types(left, right, result, [&]<class A, class B, class C>(A, B, C) {
        return broadcasting_operation<C, A, B>(
            via_floats<C>(WeightedProduct{binary.src_scale, binary.src1_scale}));
    });
}

}  // namespace benchrvv::rvv

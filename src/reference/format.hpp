// The values that each data type can hold, and their bit patterns. Nothing here branches on a
// value, so that loops over these functions vectorise.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <benchrvv/tensor.hpp>

namespace benchrvv::reference {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

struct Format {
    double epsilon;   ///< the step above 1; 0 for integers
    double smallest;  ///< the smallest step
    double lowest;
    double highest;

    /// The step at `value`, as if the exponent had no upper limit. Always a power of two.
    [[nodiscard]] double ulp(double value) const {
        const auto power = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) &
                                                 std::bit_cast<std::uint64_t>(infinity));
        return std::max(std::min(power, 0x1p900) * epsilon, smallest);
    }

    /// The nearest multiple of the step, ties to even, with no regard to the range.
    [[nodiscard]] double snap(double value) const {
        const double shifter = ulp(value) * 0x1.8p52;
        return (value + shifter) - shifter;
    }

    [[nodiscard]] double saturate(double value) const {
        return std::min(std::max(value, lowest), highest);
    }

    [[nodiscard]] double to_integer(double value) const {
        return (saturate(value) + 0x1.8p52) - 0x1.8p52;
    }

    [[nodiscard]] double overflow(double value) const {
        return std::abs(value) > highest ? std::copysign(infinity, value) : value;
    }

    /// What a correct conversion to the type gives. NaN stays NaN.
    [[nodiscard]] double round(double value) const {
        return epsilon == 0 ? to_integer(value) : std::copysign(overflow(snap(value)), value);
    }

    /// The same for the types of 64 bits too, which `round` has no bits to spare for.
    [[nodiscard]] double round_any(double value) const {
        if (epsilon == 0) return std::nearbyint(saturate(value));
        return epsilon < 0x1p-23 ? value : round(value);
    }
    /// The largest value of a floating type that is not above `value`.
    [[nodiscard]] double round_down(double value) const {
        const double nearest = snap(value);
        return nearest > value ? nearest - ulp(value) : nearest;
    }

    [[nodiscard]] double round_up(double value) const { return -round_down(-value); }
};

constexpr Format format_of(DataType type) {
    switch (type) {
        case DataType::f16:
            return {0x1p-10, 0x1p-24, -65504, 65504};
        case DataType::bf16:
            return {0x1p-7, 0x1p-133, -0x1.fep127, 0x1.fep127};
        case DataType::s32:
            return {0, 1, -0x1p31, 0x1p31 - 1};
        case DataType::s8:
            return {0, 1, -128, 127};
        case DataType::u8:
            return {0, 1, 0, 255};
        case DataType::f64:
            return {0x1p-52, 0x1p-1022, -0x1.fffffffffffffp1023, 0x1.fffffffffffffp1023};
        case DataType::s16:
            return {0, 1, -0x1p15, 0x1p15 - 1};
        case DataType::u16:
            return {0, 1, 0, 0x1p16 - 1};
        case DataType::u32:
            return {0, 1, 0, 0x1p32 - 1};
        // A double holds neither of their largest values, so these are the next below.
        case DataType::s64:
            return {0, 1, -0x1p63, 0x1.fffffffffffffp62};
        case DataType::u64:
            return {0, 1, 0, 0x1.fffffffffffffp63};
        default:
            return {0x1p-23, 0x1p-149, -0x1.fffffep127, 0x1.fffffep127};
    }
}

inline constexpr Format single = format_of(DataType::f32);
inline constexpr double smallest_normal = 0x1p-126;

/// The unsigned integer as wide as an element.
template <DataType type>
using Bits =
    std::conditional_t<size_of(type) == 4, std::uint32_t,
                       std::conditional_t<size_of(type) == 2, std::uint16_t, std::uint8_t>>;

inline float decode_f16(std::uint32_t bits) {
    const auto magnitude = static_cast<std::int32_t>(bits & 0x7FFF);
    const std::int32_t rebiased = (magnitude << 13) + ((magnitude >= 0x7C00 ? 224 : 112) << 23);
    const auto subnormal = std::bit_cast<std::int32_t>(static_cast<float>(magnitude) * 0x1p-24F);
    return std::bit_cast<float>((magnitude < 0x400 ? subnormal : rebiased) | (bits & 0x8000) << 16);
}

inline std::uint32_t encode_f16(float value) {
    const auto magnitude = std::bit_cast<std::int32_t>(std::abs(value));
    const std::int32_t normal = (magnitude - (112 << 23) + 0xFFF + (magnitude >> 13 & 1)) >> 13;
    // The last place of 0.5 is that of a subnormal f16.
    const std::int32_t subnormal = std::bit_cast<std::int32_t>(std::abs(value) + 0.5F) - 0x3F000000;
    const std::int32_t number = magnitude < (113 << 23) ? subnormal : std::min(normal, 0x7C00);
    return (magnitude > 0x7F800000 ? 0x7E00 : number) |
           (std::bit_cast<std::uint32_t>(value) >> 16 & 0x8000);
}

template <DataType type>
double decode(Bits<type> bits) {
    using enum DataType;
    if constexpr (type == f32) return std::bit_cast<float>(bits);
    if constexpr (type == f16) return decode_f16(bits);
    if constexpr (type == bf16) return std::bit_cast<float>(std::uint32_t{bits} << 16);
    if constexpr (type == s32) return static_cast<std::int32_t>(bits);
    if constexpr (type == s8) return static_cast<std::int8_t>(bits);
    return bits;
}

/// Rounds to nearest, by way of f32 for the floating types. NaN becomes the integer 0.
template <DataType type>
Bits<type> encode(double value) {
    if constexpr (is_integer(type)) {
        const double number = std::isnan(value) ? 0 : value;
        return static_cast<Bits<type>>(static_cast<std::int32_t>(format_of(type).round(number)));
    } else {
        const auto narrow = static_cast<float>(value);
        const auto bits = std::bit_cast<std::uint32_t>(narrow);
        if constexpr (type == DataType::f16) return encode_f16(narrow);
        if constexpr (type == DataType::bf16) {
            return std::isnan(narrow) ? 0x7FC0 : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
        }
        return bits;
    }
}

/// Calls `body` with one of the six supported types as a `Constant`.
template <class Body>
decltype(auto) with_type(DataType type, Body&& body) {
    using enum DataType;
    if (type == f16) return body(Constant<f16>{});
    if (type == bf16) return body(Constant<bf16>{});
    if (type == s32) return body(Constant<s32>{});
    if (type == s8) return body(Constant<s8>{});
    if (type == u8) return body(Constant<u8>{});
    return body(Constant<f32>{});
}

inline double decode(DataType type, std::uint32_t bits) {
    return with_type(type, [&](auto known) { return decode<known()>(bits); });
}

/// Rounds once, whatever the type.
inline std::uint32_t encode(DataType type, double value) {
    return with_type(type, [&](auto known) -> std::uint32_t {
        return encode<known()>(format_of(known()).round(value));
    });
}

}  // namespace benchrvv::reference

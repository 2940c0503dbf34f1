// Data types, and where each element of a tensor lies in memory.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <benchrvv/names.hpp>

namespace benchrvv {

// Those of the second line can be named, so that benchdnn's files parse; their cases are skipped.
// Those of the third have no name on the command line. They and f64 are for `--custom` alone.
// clang-format off
#define BENCHRVV_DATA_TYPES(X)               \
    X(f32) X(f16) X(bf16) X(s32) X(s8) X(u8) \
    X(f64) X(f8_e5m2) X(f8_e4m3) X(e8m0) X(f4_e2m1) X(f4_e3m0) X(s4) X(u4) \
    X(s16) X(u16) X(u32) X(s64) X(u64)
// clang-format on
BENCHRVV_NAMED_ENUM(DataType, BENCHRVV_DATA_TYPES);

constexpr bool is_supported(DataType type) {
    return type <= DataType::u8;
}

constexpr bool is_integer(DataType type) {
    return type == DataType::s32 || type == DataType::s8 || type == DataType::u8 ||
           type >= DataType::s16;
}

constexpr std::int64_t size_of(DataType type) {
    using enum DataType;
    if (type == f64 || type == s64 || type == u64) return 8;
    if (type == f32 || type == s32 || type == u32) return 4;
    return type == f16 || type == bf16 || type == s16 || type == u16 ? 2 : 1;
}

inline constexpr int max_rank = 12;
inline constexpr int max_blocks = 6;

using Shape = std::vector<std::int64_t>;
using Coordinates = std::array<std::int64_t, max_rank>;

/// `size` neighbouring indices of one dimension, stored together.
struct Block {
    std::int32_t dimension = 0;
    std::int32_t size = 0;

    bool operator==(const Block&) const = default;
};

/// The description of a tensor, without its data. The blocks, outermost first, form one dense
/// tile. `strides[d]` is the distance in elements between tiles along dimension d, which is the
/// plain stride when there are no blocks. A blocked dimension is padded with zeros to whole tiles.
struct Tensor {
    DataType type = DataType::f32;
    std::int32_t rank = 0;
    std::int32_t block_count = 0;
    Coordinates sizes{};
    Coordinates strides{};
    std::array<Block, max_blocks> blocks{};

    bool operator==(const Tensor&) const = default;

    [[nodiscard]] Shape shape() const { return {sizes.begin(), sizes.begin() + rank}; }
    [[nodiscard]] std::span<const Block> inner_blocks() const {
        return std::span(blocks).first(block_count);
    }
    /// The product of the blocks of one dimension; 1 if it has none.
    [[nodiscard]] std::int64_t block_size(int dimension) const;
    [[nodiscard]] std::int64_t padded_size(int dimension) const;
    [[nodiscard]] std::int64_t elements() const;
    [[nodiscard]] std::int64_t padded_elements() const;
    /// The elements from the first to the last, padding and gaps included.
    [[nodiscard]] std::int64_t extent() const;
    [[nodiscard]] std::int64_t bytes() const { return extent() * size_of(type); }
    [[nodiscard]] bool has_padding() const { return padded_elements() != elements(); }
    [[nodiscard]] bool has_gaps() const { return extent() > padded_elements(); }
    /// The dimensions from the largest stride to the smallest.
    [[nodiscard]] std::vector<int> storage_order() const;
    /// Whether the strides interleave, so that two elements may share an address.
    [[nodiscard]] bool overlaps_itself() const;
};

// These throw std::invalid_argument, with the cause, for a tensor that cannot exist.

/// A dense tensor laid out by a benchdnn tag: `abx`, `axb`, `nhwc`, `aBx8b`, `nChw16c`, ...
Tensor make_tensor(DataType type, const Shape& shape, std::string_view tag = "abx");
Tensor make_strided_tensor(DataType type, const Shape& shape, const Shape& strides);
/// A dense tensor with the dimension order and the blocks of `model`: what the tag `any` means.
Tensor make_tensor_like(DataType type, const Shape& shape, const Tensor& model);

/// The same layout for another type. Strides count elements, so they carry over.
Tensor retyped(Tensor tensor, DataType type);

/// The shape that two operands broadcast to.
Shape broadcast_shape(const Shape& left, const Shape& right);

/// Throws unless `operand` broadcasts to the shape of `output`.
void require_broadcast(const Tensor& operand, const Tensor& output);

/// The tag in plain letters for one rank: `axb` and `nhwc` are `acdb` at rank 4.
std::string expand_tag(std::string_view tag, int rank);

}  // namespace benchrvv

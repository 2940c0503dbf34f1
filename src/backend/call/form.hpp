// What a family of operations tells `--call`. Each has a file in forms/.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <benchrvv/problem.hpp>

namespace benchrvv::call {

/// A number that a statement can name.
struct Number {
    enum class Type : std::uint8_t { size, integer, real };

    std::string_view name;
    double value = 0;
    /// The value that a kernel is taken to have built in if the statement does not name the number.
    /// A case with any other is skipped. Without one, the statement must always name it.
    std::optional<double> assumed;
    Type type = Type::real;
};

enum class Arrangement : std::uint8_t {
    /// An output depends only on the inputs at its own position, so any order of elements will do.
    elementwise,
    /// The largest tensors are an array [rows][cols][inner], and the others follow from that.
    rows,
    /// Like `rows`, but the operation and its numbers say where each element lies, gaps included.
    prescribed,
    /// The sizes are those of the logical array, and the tags say where each element lies.
    rearranged,
};

struct Sizes {
    std::int64_t rows = 0;
    std::int64_t cols = 0;
    std::int64_t inner = 1;
};

/// A second name for an input, by which a statement says that its kernel broadcasts that input.
struct Broadcast {
    std::string_view name;
    Argument argument = Argument::src;
    bool varies_by_row = false;
    bool varies_by_column = false;
    /// What the input then holds, for messages.
    std::string_view meaning;
};

struct Form {
    Arrangement arrangement = Arrangement::elementwise;
    /// The dimension of the largest tensor that `cols` counts; by default the last.
    std::optional<int> axis;
    /// In place of `axis`, where `cols` spans several dimensions.
    std::optional<Sizes> sizes;
    /// The family's own parameters.
    std::vector<Number> numbers;
    std::span<const Broadcast> broadcasts;
    /// Whether `numbers` give the whole shape, so that a statement needs neither `n` nor `cols`.
    bool has_own_sizes = false;
    /// Why no statement can compute this problem; empty if one can.
    std::string_view obstacle;
};

inline Number scale(std::string_view name, float value) {
    return {name, value, 1};
}

inline Number zero_point(std::string_view name, std::int32_t value) {
    return {name, static_cast<double>(value), 0, Number::Type::integer};
}

#define BENCHRVV_DECLARE_FORM(Type, name) \
    Form form_of(const Problem& problem, const Type& operation);
BENCHRVV_FAMILIES(BENCHRVV_DECLARE_FORM)

}  // namespace benchrvv::call

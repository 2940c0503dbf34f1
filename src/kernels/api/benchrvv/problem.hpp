// A problem is everything about a kernel call but the data. It is plain bytes, so that it can
// cross from the driver to a backend.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <benchrvv/custom.hpp>
#include <benchrvv/families.hpp>
#include <benchrvv/tensor.hpp>

namespace benchrvv {

/// A variant of all but the first type, which lets each entry of a list begin with its comma.
template <class Placeholder, class... Operations>
using OneOf = std::variant<Operations...>;

#define BENCHRVV_COMMA_AND_TYPE(Type, name) , Type
using Operation = OneOf<void BENCHRVV_FAMILIES(BENCHRVV_COMMA_AND_TYPE)>;

/// `eltwise`, `binary`, ...: the driver that the operation belongs to.
std::string_view family_name(const Operation& operation);

/// A tensor's part in a call. The tensors of post-ops follow the named ones.
BENCHRVV_NAMED_ENUM(Argument, BENCHRVV_ARGUMENTS);

inline constexpr std::size_t max_post_ops = 32;
inline constexpr std::size_t max_arguments = names_of<Argument>.size() + 2 * max_post_ops;

constexpr Argument post_op_operand(std::size_t index) {
    return static_cast<Argument>(names_of<Argument>.size() + 2 * index);
}

constexpr Argument post_op_condition(std::size_t index) {
    return static_cast<Argument>(names_of<Argument>.size() + 2 * index + 1);
}

/// A custom problem has no post-ops, and its buffers take their places.
constexpr Argument custom_buffer(std::size_t index) {
    return static_cast<Argument>(names_of<Argument>.size() + index);
}

/// `src`, `diff_dst`, ..., and for post-ops `post_op0` and `post_op0_cond`.
std::string argument_name(Argument argument);

template <class Value>
struct PerArgument {
    std::array<Value, max_arguments> values{};

    bool operator==(const PerArgument&) const = default;
    Value& operator[](Argument argument) { return values[static_cast<std::size_t>(argument)]; }
    const Value& operator[](Argument argument) const {
        return values[static_cast<std::size_t>(argument)];
    }
};

/// Where each tensor starts. A buffer is aligned to its element, and no further.
using Buffers = PerArgument<void*>;

/// `work` is for a buffer of `--custom` that is neither filled nor compared.
enum class Access : std::uint8_t { none, read, write, read_write, work };

/// value += scale * (old dst - zero_point), with the old dst read as `type`.
struct Sum {
    float scale = 1;
    std::int32_t zero_point = 0;
    DataType type = DataType::f32;

    bool operator==(const Sum&) const = default;
};

/// One step on the f32 result before it is stored. The binary step at index i is
/// `value OP post_op_operand(i)`; select keeps the value where `post_op_condition(i)` is not zero.
using PostOp = std::variant<Sum, Eltwise, BinaryAlgorithm>;

/// Acts between a forward operation and its post-ops. A probability of 0 is off.
struct Dropout {
    float probability = 0;
    std::uint64_t seed = 0;
    std::uint64_t offset = 0;

    bool operator==(const Dropout&) const = default;
};

/// A stored value q stands for the number scale * (q - zero_point). A source is turned into that
/// number first. A result x is stored as x / scale + zero_point, after the last post-op.
struct Quantization {
    /// An 8-bit value minus such a zero point fits in 16 bits.
    static constexpr std::int32_t largest_zero_point = 1 << 14;

    float scale = 1;
    /// 0 for a tensor of floats.
    std::int32_t zero_point = 0;

    bool operator==(const Quantization&) const = default;
    [[nodiscard]] bool is_identity() const { return *this == Quantization{}; }
};

/// The values that can change from call to call of one kernel: see `Kernel::adjust`. Those that a
/// problem has no use for are ignored.
struct CallParameters {
    float src_scale = 1;
    float src1_scale = 1;
    float dst_scale = 1;
    std::int32_t src_zero_point = 0;
    std::int32_t src1_zero_point = 0;
    std::int32_t dst_zero_point = 0;
    std::uint64_t dropout_seed = 0;
    std::uint64_t dropout_offset = 0;
};

/// How much accuracy a kernel may trade for speed. docs/numerics.md has each tier's contract. A
/// kernel that ignores this is right in both.
#define BENCHRVV_TIERS(X) X(full) X(fast)
BENCHRVV_NAMED_ENUM(Tier, BENCHRVV_TIERS);

/// All tensors of a problem have one rank. Unless its operation says otherwise, an input broadcasts
/// along its dimensions of size 1. So bnorm's per-channel tensors have the shape 1 x C x 1 x ...
struct Problem {
    Operation operation;
    PerArgument<Tensor> tensors;
    PerArgument<Access> access;
    std::array<PostOp, max_post_ops> post_op_list{};
    std::uint32_t post_op_count = 0;
    Dropout dropout;
    /// `main_output()` and `main_input()` are one buffer.
    bool in_place = false;
    /// The kernel must serve any `CallParameters`, so it takes no shortcut for their first values.
    bool adjustable = false;
    Tier precision = Tier::full;
    std::int32_t threads = 1;
    /// With this, `operation` means nothing. Only the program of a `--source` gets such a problem.
    std::optional<Custom> custom;

    bool operator==(const Problem&) const = default;

    [[nodiscard]] bool has(Argument argument) const { return access[argument] != Access::none; }
    [[nodiscard]] bool reads(Argument argument) const {
        return access[argument] == Access::read || access[argument] == Access::read_write;
    }
    [[nodiscard]] bool writes(Argument argument) const {
        return access[argument] == Access::write || access[argument] == Access::read_write;
    }
    [[nodiscard]] bool is_backward() const { return has(Argument::diff_src); }
    [[nodiscard]] Argument main_input() const {
        if (custom) return first_that(&Problem::reads);
        return is_backward() ? Argument::diff_dst : Argument::src;
    }
    [[nodiscard]] Argument main_output() const {
        if (custom) return first_that(&Problem::writes);
        return is_backward() ? Argument::diff_src : Argument::dst;
    }
    [[nodiscard]] std::int64_t elements() const { return tensors[main_output()].elements(); }
    [[nodiscard]] std::span<const PostOp> post_ops() const {
        return std::span(post_op_list).first(post_op_count);
    }
    /// The arguments that the problem has.
    [[nodiscard]] std::vector<Argument> arguments() const;
    /// For code that gets only custom problems. They throw std::logic_error for any other.
    [[nodiscard]] const Custom& custom_part() const;
    [[nodiscard]] Custom& custom_part();
    /// As the user knows it.
    [[nodiscard]] std::string name(Argument argument) const;
    /// What the user has declared of a buffer. For any other tensor, it holds the defaults.
    [[nodiscard]] Custom::Buffer declared(Argument argument) const;
    /// Whether any tensor has this type.
    [[nodiscard]] bool uses(DataType type) const;
    /// The scale and the zero point that the operation gives a tensor; 1 and 0 if it gives none.
    [[nodiscard]] Quantization quantization(Argument argument) const;
    /// Whether any scale is not 1, or any zero point not 0.
    [[nodiscard]] bool is_quantized() const;
    /// Whether the operation can have scales and zero points.
    [[nodiscard]] bool takes_quantization() const;
    [[nodiscard]] CallParameters parameters() const;

    void add(Argument argument, Access how, const Tensor& tensor);

    // These throw std::invalid_argument with the cause.
    /// Stores the values in `operation` and `dropout`.
    void set(const CallParameters& parameters);
    void append(const Sum& sum);
    void append(const Eltwise& eltwise);
    void append(BinaryAlgorithm algorithm, const Tensor& operand,
                const std::optional<Tensor>& condition = {});

private:
    [[nodiscard]] Argument first_that(bool (Problem::*does)(Argument) const) const;
};

}  // namespace benchrvv

// What the measured model needs to know of an instruction.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <benchrvv/names.hpp>

#include "driver/model/code.hpp"
#include "driver/process/assembly.hpp"

namespace benchrvv {

// Instructions that cost the same on every core that was measured. A core file prices each class.
// clang-format off
#define BENCHRVV_SCALAR_CLASSES(X)                                                          \
    X(integer) X(multiply) X(divide) X(load) X(store) X(branch) X(atomic) X(control)        \
    X(set_vector_type) X(float_add) X(float_fma) X(float_to_integer) X(float_divide)
#define BENCHRVV_VECTOR_CLASSES(X)                                                          \
    X(integer) X(logic) X(shift) X(multiply) X(divide) X(widen) X(widen_multiply) X(narrow) \
    X(compare) X(mask) X(float_add) X(float_fma) X(float_sign) X(float_widen)               \
    X(float_add_wide) X(convert) X(convert_widen) X(convert_narrow) X(estimate)             \
    X(float_divide) X(square_root) X(slide_up) X(slide_down) X(gather) X(gather_16) X(compress)          \
    X(reduce) X(float_reduce) X(ordered_reduce) X(to_scalar) X(from_scalar) X(move_whole)   \
    X(load) X(store) X(first_fault_load) X(strided_load) X(strided_store) X(indexed_load)   \
    X(indexed_store) X(pair_load) X(pair_store) X(segment_load) X(segment_store)
// clang-format on
BENCHRVV_NAMED_ENUM(ScalarClass, BENCHRVV_SCALAR_CLASSES);
BENCHRVV_NAMED_ENUM(VectorClass, BENCHRVV_VECTOR_CLASSES);

constexpr bool accesses_memory(VectorClass kind) {
    return kind >= VectorClass::load;
}

/// SEW and LMUL, as powers of two: e32 and m4 are 5 and 2.
struct VectorType {
    int width = 5;
    int group = 0;

    auto operator<=>(const VectorType&) const = default;
};

inline constexpr int largest_group = 3;

/// How many registers a vector operand takes.
struct Extent {
    enum class Kind : std::uint8_t {
        times_lmul,  ///< LMUL times 2 to the `power`
        of_width,    ///< as many as hold elements of 2 to the `power` bits
        fixed,       ///< 2 to the `power`
    };
    Kind kind = Kind::times_lmul;
    int power = 0;

    /// As a power of two, which is negative for a part of a register.
    [[nodiscard]] constexpr int group(VectorType type) const {
        if (kind == Kind::fixed) return power;
        return type.group + (kind == Kind::of_width ? power - type.width : power);
    }
};

struct Operand {
    /// x0, which nothing waits for, stands for none.
    Register number = 0;
    Extent extent;

    [[nodiscard]] bool is_vector() const { return number >= first_vector_register; }
};

struct Instruction {
    /// At most one is present. With neither, the instruction has no price.
    std::optional<ScalarClass> scalar_class;
    std::optional<VectorClass> vector_class;
    Operand destination;
    std::array<Operand, 3> sources;
    bool masked = false;
    /// The register group that a vector instruction's price goes by.
    Extent size;
    /// Of a load or store that is not indexed; 0 for anything else.
    int element_bytes = 0;
    /// Of a segment load or store.
    int fields = 1;
    /// What `vsetvli` and `vsetivli` set.
    std::optional<VectorType> vector_type;
    /// What `li` loads, or the length that `vsetivli` asks for.
    std::optional<std::int64_t> constant;
    /// The last number among the operands, such as an offset or the amount of a shift.
    std::int64_t immediate = 0;
};

/// `assembly` is a text that `assembly_of` gives.
Instruction decode(std::string_view assembly);

}  // namespace benchrvv

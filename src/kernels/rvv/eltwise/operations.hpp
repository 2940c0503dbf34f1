// The loops of the eltwise family. A backward operation takes x, then dy.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernels/rvv/operations.hpp"

namespace benchrvv::rvv {

// formula_loops.hpp

/// The formula on f32 vectors between loads and stores of one type. Integer types have only the
/// piecewise ones.
template <DataType type>
Operation formula_operation(const Eltwise& eltwise);

// native_strips.cpp

/// The same results without a conversion, if any. A `_dst` form goes by its forward name.
Operation native_operation(const Eltwise& eltwise, DataType type);

// shortcut_strips.cpp

/// A forward loop that is cheaper than the formula's because of its tier, or because it computes in
/// f16, if any. A `_dst` form goes by its forward name.
Operation shortcut_operation(const Eltwise& eltwise, DataType type, Tier tier);

// byte_strips.cpp

/// The result for each bit pattern of an 8-bit type.
using ByteTable = std::array<std::uint8_t, 256>;

/// Runs operations on f32, one after another, over every value of one 8-bit type, and stores the
/// results as another.
ByteTable tabulate(std::span<const Operation> steps, DataType from, DataType to);

/// table[x]
Operation byte_lookup(const ByteTable& table, int vlen);

/// x limited to [low, high], plus corrections[x - first], all modulo 256. Only the first VLEN / 8
/// corrections count.
struct CorrectedClamp {
    int low;
    int high;
    std::uint8_t first;
    std::array<std::uint8_t, 128> corrections;
};
Operation byte_operation(const CorrectedClamp& form, DataType type);

/// (floor(x * slope / 512) + offset) / 2^shift, rounded and saturated. When `leaky`, at least x. A
/// slope that is a multiple of 512 saves a multiplication.
struct FixedPointLine {
    std::int16_t slope;
    std::int16_t offset;
    std::uint8_t shift;
    bool leaky;
};
Operation byte_operation(const FixedPointLine& form, DataType type);

/// For s8, the larger of x and x * factor / 2^(8 + shift), with ties rounded up. A shift of 0 means
/// x * factor / 128 instead, with ties to even.
struct NarrowLeak {
    std::uint8_t factor;
    std::uint8_t shift;
};
Operation byte_operation(const NarrowLeak& form);

// dropout_strips.cpp

/// Writes the dropout decisions of elements 4i to 4i + 3 to the bytes of the 32-bit element i of
/// its output, which must be dense.
Operation dropout_decisions(const Dropout& dropout);
/// Takes f32 values and their decisions.
Operation dropout_operation(const Dropout& dropout);

// The recipes, which choose among the loops above.

/// One loop with every tensor of `type`, if any; always for f32.
Operation eltwise_operation(const Eltwise& eltwise, DataType type, int vlen,
                            Tier tier = Tier::full);
/// The best loop for a forward algorithm from an 8-bit type to itself.
Operation byte_operation(const Eltwise& eltwise, DataType type, int vlen);
/// Whether each element of dst is a byte that depends on one byte of src, and on nothing else.
bool is_function_of_byte(const Problem& problem);
/// The best loop for all of such a problem, with its quantization and its post-ops.
Operation byte_operation(const Problem& problem, int vlen);

}  // namespace benchrvv::rvv

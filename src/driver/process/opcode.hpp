#pragma once

#include <cstdint>

namespace benchrvv {

/// An instruction's encoding. A compressed one fills the low half.
using Opcode = std::uint32_t;

constexpr int length_of(Opcode opcode) {
    return (opcode & 3) == 3 ? 4 : 2;
}

/// Vector loads and stores share their major opcodes with the scalar ones of widths 1 to 4.
constexpr bool is_vector_access(Opcode opcode) {
    const Opcode width = opcode >> 12 & 7;
    return (opcode & 0x5f) == 0x07 && (width == 0 || width > 4);
}

}  // namespace benchrvv

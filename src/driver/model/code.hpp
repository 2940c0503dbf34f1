// Machine code, as a trace holds it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "driver/process/opcode.hpp"

namespace benchrvv {

inline constexpr Opcode begin_marker = 0x5a102013;  // slti x0, x0, 0x5a1
inline constexpr Opcode end_marker = 0x5a202013;    // slti x0, x0, 0x5a2

/// `vsetvli` or `vsetivli`: what tells SEW and LMUL.
constexpr bool sets_vector_type(Opcode opcode) {
    return (opcode & 0x707f) == 0x7057 && opcode >> 30 != 2;
}

/// Neighbouring instructions that run together.
struct Code {
    std::uint64_t address = 0;
    std::vector<Opcode> opcodes;

    /// Of each opcode.
    [[nodiscard]] std::vector<std::uint64_t> addresses() const {
        std::vector<std::uint64_t> all;
        all.reserve(opcodes.size());
        std::uint64_t next = address;
        for (const Opcode opcode : opcodes)
            all.push_back(std::exchange(next, next + length_of(opcode)));
        return all;
    }

    [[nodiscard]] std::uint64_t end() const {
        std::uint64_t next = address;
        for (const Opcode opcode : opcodes) next += length_of(opcode);
        return next;
    }

    bool operator<(const Code& other) const {
        return address != other.address ? address < other.address : opcodes < other.opcodes;
    }
};

/// Pieces of code in the order in which they ran, by their places in `CallTrace::pieces`.
using Path = std::vector<int>;

/// A stretch of a call. It costs the cycles of `lead_in` and `body` together, less those of
/// `lead_in` alone, `weight` times.
struct Window {
    /// Instructions enough to fill an out-of-order core's buffers, so that the body meets the same
    /// backlog as it does in the whole call.
    static constexpr std::size_t lead_in_length = 500;

    Path lead_in;
    Path body;
    double weight = 1;
};

}  // namespace benchrvv

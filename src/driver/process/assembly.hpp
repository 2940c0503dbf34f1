// An instruction's text, from its opcode alone. The text in QEMU's log differs between versions
// and builds, and some of it is wrong, so none of it is used.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "driver/process/opcode.hpp"
#include "driver/process/program_file.hpp"

namespace benchrvv {

/// x0 to x31, f0 to f31, and v0 to v31.
using Register = std::uint8_t;
inline constexpr Register first_float_register = 32;
inline constexpr Register first_vector_register = 64;
inline constexpr Register register_count = 96;

// clang-format off
inline constexpr std::array<std::string_view, first_vector_register> scalar_register_names{
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
    "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
    "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "fs0", "fs1", "fa0", "fa1", "fa2", "fa3",
    "fa4", "fa5", "fa6", "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8", "fs9", "fs10",
    "fs11", "ft8", "ft9", "ft10", "ft11"};
// clang-format on

struct Assembly {
    /// As an assembler takes it, with a branch's target as a distance in bytes. `.insn 0xb` for an
    /// opcode that is no standard instruction.
    std::string text;
    /// Any one of these adds it to rv64gcv. Empty if it is part of that.
    Extensions extensions;

    [[nodiscard]] bool is_added_by(const Extensions& others) const {
        return std::ranges::find_first_of(extensions, others) != extensions.end();
    }
    [[nodiscard]] bool is_known() const { return !text.starts_with('.'); }
    /// The mnemonic, or the whole text of an unknown instruction.
    [[nodiscard]] std::string name() const {
        return is_known() ? text.substr(0, text.find(' ')) : text;
    }
};

Assembly assembly_of(Opcode opcode);

/// Whether `assembly_of` knows the instructions of this extension.
bool is_decoded(const std::string& extension);

}  // namespace benchrvv

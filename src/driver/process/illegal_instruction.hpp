// Why a CPU refused an instruction.
#pragma once

#include <cstdint>
#include <string>

#include "driver/process/program_file.hpp"

namespace benchrvv {

struct IllegalInstruction {
    std::uint32_t encoding = 0;
    /// The vector type that was in force.
    std::uint64_t vtype = 0;

    auto operator<=>(const IllegalInstruction&) const = default;
};

/// The instruction as assembly, its encoding, and the likely cause. `declared`
/// are the backend's extensions, and `emulated` the emulator's, or null on real hardware.
/// `limited` says that the user chose those.
std::string explain(const IllegalInstruction& instruction, const Extensions& declared,
                    const Extensions* emulated, bool limited);

}  // namespace benchrvv

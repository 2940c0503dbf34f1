// qemu-user, for backends that this machine cannot run by itself.
#pragma once

#include <filesystem>
#include <string>

namespace benchrvv {

inline constexpr const char* emulator_variable = "BENCHRVV_QEMU";

/// Whether `program` is riscv64 code and either this machine is not, or the user named an emulator.
bool needs_emulator(const std::filesystem::path& program);

struct EmulatedCpu {
    int vlen = 0;
    /// Uses each freedom that the specification gives it: poisons agnostic lanes and, where the
    /// emulator can, splits the last two strips evenly.
    bool hostile = false;
    /// The bf16 extensions, where the emulator has them. Our kernels need none, but others may.
    bool bfloat16 = false;
};

struct Emulator {
    std::string program;
    /// The first line of its `--version`.
    std::string description;
    int major = 0;
    int minor = 0;

    /// Throws InputError, saying what to install, if there is none.
    static Emulator find();

    /// The value of `-cpu`.
    [[nodiscard]] std::string cpu(const EmulatedCpu& wanted) const;
};

}  // namespace benchrvv

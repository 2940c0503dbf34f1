// qemu-user, for backends that this machine cannot run by itself.
#pragma once

#include <filesystem>
#include <string>

namespace benchrvv {

inline constexpr const char* emulator_variable = "BENCHRVV_QEMU";

/// Whether `program` is riscv64 code and either this machine is not, or the user named an emulator.
bool needs_emulator(const std::filesystem::path& program);

struct Emulator {
    std::string program;
    /// The first line of its `--version`.
    std::string description;
    int major = 0;
    int minor = 0;

    /// Throws InputError, saying what to install, if there is none.
    static Emulator find();

    /// The value of `-cpu`. A `hostile` CPU uses each freedom that the specification gives it:
    /// it poisons agnostic lanes and, where the emulator can, splits the last two strips evenly.
    [[nodiscard]] std::string cpu(int vlen, bool hostile) const;
};

}  // namespace benchrvv

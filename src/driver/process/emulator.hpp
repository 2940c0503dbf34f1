// qemu-user, for backends that this machine cannot run by itself.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "driver/process/program_file.hpp"

namespace benchrvv {

inline constexpr const char* emulator_variable = "BENCHRVV_QEMU";

/// Whether `program` is riscv64 code and either this machine is not, or the user named an emulator.
bool needs_emulator(const std::filesystem::path& program);

struct EmulatedCpu {
    int vlen = 0;
    /// Sets the lanes to all ones that an agnostic tail or mask leaves open.
    bool poisons_lanes = false;
    /// Halves what is left for the last two strips, where the usual rule fills the first of them.
    bool splits_evenly = false;
    /// Beyond rv64gcv, as `Emulator::available` gave them.
    Extensions extensions;
    /// Those that the emulator would add by itself, and must not.
    Extensions absent;
};

class Emulator {
public:
    std::string program;
    /// The first line of its `--version`.
    std::string description;

    /// The one that `BENCHRVV_QEMU` names, or else `own_copy` if it exists, or else the system's.
    /// Throws InputError, saying what to install, if there is none.
    static Emulator find(const std::filesystem::path& own_copy);

    [[nodiscard]] bool can_split_evenly() const { return is_at_least(9, 2); }
    /// Whether its log can hold the vector registers.
    [[nodiscard]] bool can_log_vectors() const { return is_at_least(8, 1); }
    /// Whether it aborts on `vfcvt.rtz` and `vfncvt.rtz`.
    [[nodiscard]] bool is_fragile() const { return !is_at_least(8, 0); }
    /// Those of `wanted` that it can emulate, and those for f16, which a CPU gets by default. It is
    /// asked, as each version has its own. Throws InputError if it lacks f16, or refuses the
    /// combination.
    Extensions available(Extensions wanted);
    /// A CPU with those of `wanted` that it can emulate, and as few others as it allows.
    EmulatedCpu limited_to(const Extensions& wanted);
    /// What it is too old for, in words for the summary.
    [[nodiscard]] std::vector<std::string> shortcomings() const;
    /// The option that makes each instruction a block of its own.
    [[nodiscard]] std::string one_instruction_option() const {
        return is_at_least(8, 1) ? "-one-insn-per-tb" : "-singlestep";
    }
    /// The value of `-cpu`.
    [[nodiscard]] std::string cpu(const EmulatedCpu& wanted) const;

private:
    [[nodiscard]] bool is_at_least(int major, int minor) const;
    /// The names that an extension's switch may have, the likeliest first.
    [[nodiscard]] std::vector<std::string> spellings_of(const std::string& extension) const;
    /// What it prints when it builds a CPU with these extensions and gets no program.
    [[nodiscard]] std::string complaint_about(const Extensions& extensions) const;

    int major_ = 0;
    int minor_ = 0;
    /// For each extension that was asked about, the spellings that it has not refused.
    std::map<std::string, std::vector<std::string>> switches_;
};

}  // namespace benchrvv

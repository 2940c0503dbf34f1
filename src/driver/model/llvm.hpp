// The two programs behind `--model=llvm`: llvm-mc disassembles, and llvm-mca counts the cycles.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "driver/model/estimate.hpp"
#include "driver/model/trace.hpp"

namespace benchrvv {

/// The assembly text of each opcode.
using Disassembly = std::unordered_map<Opcode, std::string>;

class Llvm {
public:
    /// `BENCHRVV_MCA`, or else llvm-mca-22, and the llvm-mc beside it. Nothing if one is missing.
    static std::optional<Llvm> find();

    [[nodiscard]] const std::string& version() const { return version_; }
    [[nodiscard]] bool models(const std::string& cpu) const;
    [[nodiscard]] Disassembly disassemble(std::span<const Opcode> opcodes) const;
    /// Those of the opcodes that this core does not have.
    [[nodiscard]] std::vector<Opcode> unknown_to(const std::string& cpu,
                                                 std::vector<Opcode> opcodes) const;
    [[nodiscard]] Estimate estimate(const CallTrace& trace, const std::string& cpu) const;

private:
    /// `target` is the option that tells llvm-mc which instructions there are.
    [[nodiscard]] Disassembly disassemble_for(const std::string& target,
                                              std::span<const Opcode> opcodes) const;

    std::string analyzer_;
    std::string disassembler_;
    std::string version_;
};

}  // namespace benchrvv

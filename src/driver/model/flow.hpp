// The instructions that a program ran, and which can come before which.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "driver/model/instruction.hpp"

namespace benchrvv {

struct Decoded {
    Assembly assembly;
    std::string mnemonic;
    Instruction instruction;
};

class Flow {
public:
    /// One way to get to an instruction.
    struct Arrival {
        std::uint64_t from = 0;
        /// `from` is a call, and a whole function has run since.
        bool is_return = false;
    };

    explicit Flow(std::span<const Code* const> pieces);

    /// An instruction is decoded when it is first asked for, as most never are.
    const Decoded& at(std::uint64_t address);
    /// All but those by one of the `indirect_jumps`.
    [[nodiscard]] const std::vector<Arrival>& arrivals(std::uint64_t address) const {
        return places_.at(address).arrivals;
    }
    /// SEW and LMUL before this instruction, if they are the same on every way to it.
    std::optional<VectorType> type_at(std::uint64_t address) { return setting_at(address).type; }
    /// Whether `vl` is surely VLMAX there.
    bool runs_at_full_length(std::uint64_t address) { return setting_at(address).is_full; }

    [[nodiscard]] const std::vector<std::uint64_t>& vector_accesses() const { return accesses_; }
    /// The calls and jumps whose target is in a register, without the returns.
    [[nodiscard]] const std::vector<std::uint64_t>& indirect_jumps() const { return jumps_; }

private:
    struct Place {
        Opcode opcode = 0;
        std::vector<Arrival> arrivals;
    };

    struct Setting {
        std::optional<VectorType> type;
        bool is_full = false;
    };

    void link_onwards(std::uint64_t address, Opcode opcode);
    const Setting& setting_at(std::uint64_t address);
    Setting search_setting(std::uint64_t address);

    std::map<std::uint64_t, Place> places_;
    std::vector<std::uint64_t> accesses_;
    std::vector<std::uint64_t> jumps_;
    std::unordered_map<Opcode, Decoded> decoded_;
    std::unordered_map<std::uint64_t, Setting> settings_;
};

}  // namespace benchrvv

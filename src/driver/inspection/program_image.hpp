// A program that `--source` built, as its instructions and symbols. It needs no debug information.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "driver/model/instruction.hpp"
#include "driver/process/elf_reader.hpp"

namespace benchrvv::inspection {

using Address = std::uint64_t;

struct MachineInstruction : Instruction {
    /// How the program goes on after it.
    enum class Flow : std::uint8_t { onward, branch, jump, call, back, trap };

    std::string mnemonic;
    int length = 0;
    Flow flow = Flow::onward;
    /// A jump or a call takes its target from the first source.
    bool is_indirect = false;
};

/// A function or a variable. In assembly, any label.
struct Symbol {
    std::string_view name;
    Address start = 0;
    /// Code without a stated size reaches up to the next function.
    Address end = 0;
    bool has_size = false;
    bool is_code = false;
    /// It comes from the user's files, and not from a library or from our runtime.
    bool is_users = false;
};

class ProgramImage {
public:
    /// Thread-local variables are known here as if the thread pointer held this.
    static constexpr Address thread_storage = Address{1} << 40;

    /// `exports` are the global symbols of the user's files.
    ProgramImage(const std::filesystem::path& path, const std::set<std::string>& exports);

    /// Null unless one has this name, or covers this address.
    [[nodiscard]] const Symbol* symbol_named(std::string_view name) const;
    [[nodiscard]] const Symbol* symbol_at(Address address) const;
    /// The 64-bit words that the program starts with in this part of its memory.
    [[nodiscard]] std::vector<Address> words_at(Address address, std::size_t bytes) const;
    /// The float that it starts with there, or 0.
    [[nodiscard]] float real_at(Address address) const;
    const MachineInstruction& instruction_at(Address address);
    /// The addresses of a function's instructions, if it holds nothing else.
    std::vector<Address> instructions_of(const Symbol& function);
    /// False for `abort`, a failed assertion, and a function of the user's that ends in those.
    bool may_return(const Symbol& function);

    [[nodiscard]] Address global_pointer() const { return global_pointer_; }

private:
    ElfReader file_;
    std::map<Address, Symbol> symbols_;
    std::unordered_map<std::string_view, Address> addresses_;
    Address global_pointer_ = 0;
    std::unordered_map<Opcode, MachineInstruction> decoded_;
    std::map<Address, bool> may_return_;
};

}  // namespace benchrvv::inspection

#include "driver/inspection/program_image.hpp"

#include <algorithm>

#include "driver/model/classes.hpp"

namespace benchrvv::inspection {
namespace {

using Flow = MachineInstruction::Flow;

MachineInstruction machine_instruction(Opcode opcode) {
    const Assembly assembly = assembly_of(opcode);
    MachineInstruction instruction{decode(assembly.text), assembly.name(), length_of(opcode)};
    const auto is = [&](std::string_view patterns) {
        return matches(instruction.mnemonic, patterns);
    };
    if (instruction.mnemonic == "lui" || instruction.mnemonic == "auipc") {
        const std::string upper = assembly.text.substr(assembly.text.rfind(' '));
        instruction.immediate = static_cast<std::int32_t>(std::stoul(upper, nullptr, 16) << 12);
    }
    if (instruction.mnemonic.starts_with('v')) return instruction;
    if (is("beq* bne* blt* bge*")) instruction.flow = Flow::branch;
    if (is("j*")) instruction.flow = instruction.destination.number == 0 ? Flow::jump : Flow::call;
    if (is("ret")) instruction.flow = Flow::back;
    if (is("unimp ebreak")) instruction.flow = Flow::trap;
    instruction.is_indirect = is("jr jalr");
    // Code that a compiler has outlined, or that saves registers, returns through t0.
    if (assembly.text == "jr t0") instruction.flow = Flow::back;
    return instruction;
}

/// The assembler's own labels, and the marks that tell code from data.
bool is_mark(std::string_view name) {
    return name.empty() || name.starts_with('$') || name.starts_with(".L");
}

}  // namespace

ProgramImage::ProgramImage(const std::filesystem::path& path, const std::set<std::string>& exports)
    : file_(path) {
    std::vector<Symbol> labels;
    for (const ElfSymbol& entry : file_.symbols()) {
        if (entry.name == "__global_pointer$") global_pointer_ = entry.st_value;
        if (entry.st_shndx == SHN_UNDEF || entry.st_shndx >= file_.sections().size()) continue;
        const bool is_code = (file_.sections()[entry.st_shndx].sh_flags & SHF_EXECINSTR) != 0;
        if (is_mark(entry.name) && (is_code || entry.st_size == 0)) continue;
        const Address start = entry.st_value + (entry.type() == STT_TLS ? thread_storage : 0);
        // Only code of the same file can refer to a static symbol, so the user's reaches no other.
        const bool is_static =
            entry.binding() == STB_LOCAL && ELF64_ST_VISIBILITY(entry.st_other) == STV_DEFAULT;
        const Symbol symbol{
            entry.name,        start,   start + entry.st_size,
            entry.st_size > 0, is_code, is_static || exports.contains(std::string(entry.name))};
        addresses_.emplace(entry.name, start);
        if (entry.st_size > 0) {
            // A library's function may have a static alias.
            symbols_.try_emplace(start, symbol).first->second.is_users &= symbol.is_users;
        } else if (is_code) {
            labels.push_back(symbol);
        }
    }
    std::erase_if(labels, [&](const Symbol& label) { return symbol_at(label.start) != nullptr; });
    for (Symbol& label : labels) {
        const auto next = symbols_.upper_bound(label.start);
        label.end = std::min(label.start + file_.memory_at(label.start).size(),
                             next == symbols_.end() ? ~Address{0} : next->first);
    }
    for (const Symbol& label : labels) symbols_.try_emplace(label.start, label);
}

const Symbol* ProgramImage::symbol_named(std::string_view name) const {
    const auto found = addresses_.find(name);
    return found == addresses_.end() ? nullptr : symbol_at(found->second);
}

const Symbol* ProgramImage::symbol_at(Address address) const {
    auto found = symbols_.upper_bound(address);
    if (found == symbols_.begin()) return nullptr;
    return address < (--found)->second.end ? &found->second : nullptr;
}

std::vector<Address> ProgramImage::words_at(Address address, std::size_t bytes) const {
    return records_in<Address>(file_.memory_at(address).substr(0, bytes));
}

float ProgramImage::real_at(Address address) const {
    const auto reals = records_in<float>(file_.memory_at(address).substr(0, sizeof(float)));
    return reals.empty() ? 0 : reals.front();
}

const MachineInstruction& ProgramImage::instruction_at(Address address) {
    const Opcode opcode = file_.opcode_at(address);
    const auto known = decoded_.find(opcode);
    if (known != decoded_.end()) return known->second;
    return decoded_[opcode] = machine_instruction(opcode);
}

std::vector<Address> ProgramImage::instructions_of(const Symbol& function) {
    std::vector<Address> addresses;
    for (Address at = function.start; at < function.end; at += instruction_at(at).length)
        addresses.push_back(at);
    return addresses;
}

bool ProgramImage::may_return(const Symbol& function) {
    const auto [known, is_new] = may_return_.try_emplace(function.start, false);
    if (!is_new) return known->second;
    for (Address at = function.start; at < function.end && !known->second;) {
        const MachineInstruction& instruction = instruction_at(at);
        const bool leaves =
            instruction.is_indirect || symbol_at(at + instruction.immediate) != &function;
        known->second =
            instruction.flow == Flow::back || (instruction.flow == Flow::jump && leaves);
        at += instruction.length;
    }
    return known->second;
}

}  // namespace benchrvv::inspection

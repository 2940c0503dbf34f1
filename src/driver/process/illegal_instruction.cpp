#include "driver/process/illegal_instruction.hpp"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/process/assembly.hpp"

namespace benchrvv {
namespace {

bool is_vector_instruction(Opcode opcode) {
    return is_vector_access(opcode) || (opcode & 0x7fU) == 0x57 || (opcode & 0x7fU) == 0x77;
}

std::string vtype_text(std::uint64_t vtype) {
    constexpr std::array groups{"m1", "m2", "m4", "m8", "reserved", "mf8", "mf4", "mf2"};
    return fmt::format("e{}, {}", 8U << (vtype >> 3U & 7U), groups.at(vtype & 7U));
}

std::string cause_of(const IllegalInstruction& instruction, const Assembly& assembly,
                     const Extensions& declared, const Extensions* emulated, bool limited) {
    const bool is_vector = is_vector_instruction(instruction.encoding);
    if (is_vector && instruction.vtype >> 63U != 0) {
        return " ran with vill set: no vsetvli came before it, or the last one asked for a type "
               "that the CPU lacks";
    }
    if (!assembly.is_known()) return " is no standard instruction that a program may run";

    const Extensions& needed = assembly.extensions;
    if (!needed.empty() && (emulated == nullptr || !assembly.is_added_by(*emulated))) {
        const char* const advice = emulated == nullptr ? "which this CPU seems to lack"
                                   : limited           ? "which the CPU of --cpu or --isa lacks"
                                   : assembly.is_added_by(declared)
                                       ? "which this QEMU lacks: use a newer one"
                                       : "which the backend does not declare: add it to -march";
        return fmt::format(" needs the extension {}, {}", fmt::join(needed, " or "), advice);
    }
    if (!is_vector) return " is not allowed here";
    return fmt::format(
        " is not allowed at {}: look at the element width, and at how its register groups align "
        "and overlap",
        vtype_text(instruction.vtype));
}

}  // namespace

std::string explain(const IllegalInstruction& instruction, const Extensions& declared,
                    const Extensions* emulated, bool limited) {
    const Assembly assembly = assembly_of(instruction.encoding);
    const std::string encoding =
        fmt::format("0x{:0{}x}", instruction.encoding, 2 * length_of(instruction.encoding));
    return (assembly.is_known() ? fmt::format("`{}` ({})", assembly.text, encoding) : encoding) +
           cause_of(instruction, assembly, declared, emulated, limited);
}

}  // namespace benchrvv

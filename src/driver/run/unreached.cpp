#include "driver/run/unreached.hpp"

#include <algorithm>
#include <map>

#include "driver/model/classes.hpp"
#include "driver/process/assembly.hpp"
#include "driver/process/elf_reader.hpp"
#include "driver/process/source_lines.hpp"

namespace benchrvv {
namespace {

/// For each program, whether each instruction of its kernels has run.
using Programs = std::map<std::string, std::map<std::uint64_t, bool>>;

/// Empty if the run cannot tell.
Programs programs_of(const Setups& setups) {
    Programs programs;
    for (const Setup& setup : setups.of_suites) {
        for (const Target& target : setup.targets) {
            if (!target.coverage || !target.emulated()) continue;
            if (!target.coverage->is_known()) return {};
            auto& has_run = programs[target.launch.program];
            for (const std::uint64_t address : target.coverage->instructions())
                has_run[address] |= target.coverage->has_run(address);
        }
    }
    return programs;
}

/// A compiler books these on a function's first line or its closing brace, and may copy them into
/// any path. In assembly they are lines like any other.
bool is_housekeeping(Opcode opcode, const SourceLine& line) {
    if (line.file.ends_with(".S") || line.file.ends_with(".s")) return false;
    const Assembly assembly = assembly_of(opcode);
    return matches(assembly.name(), "ret nop mv") || assembly.text.starts_with("addi sp") ||
           (matches(assembly.name(), "sd ld fsd fld") && assembly.text.ends_with("(sp)"));
}

}  // namespace

std::optional<std::vector<std::string>> unreached_lines(const Setups& setups) {
    // A compiler may make many copies of a line, and it is enough that one of them has run.
    std::map<SourceLine, bool> is_reached;
    for (const auto& [program, has_run] : programs_of(setups)) {
        std::vector<std::uint64_t> addresses;
        addresses.reserve(has_run.size());
        for (const auto& instruction : has_run) addresses.push_back(instruction.first);
        const auto lines = source_lines_of(program, addresses);
        if (!lines) return {};
        const ElfReader file(program);
        for (auto of_address = lines->begin(); const auto& [address, ran] : has_run) {
            for (const SourceLine& line : *of_address++) {
                if (line.number != 0 && (ran || !is_housekeeping(file.opcode_at(address), line)))
                    is_reached[line] |= ran;
            }
        }
    }
    // Without debug information, an empty list would claim that all has run.
    if (is_reached.empty()) return {};
    std::vector<std::string> unreached;
    for (const auto& [line, reached] : is_reached) {
        if (!reached) unreached.push_back(line.text());
    }
    return unreached;
}

}  // namespace benchrvv

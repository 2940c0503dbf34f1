#include "driver/model/lacking.hpp"

#include <algorithm>
#include <ranges>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/model/classes.hpp"
#include "driver/model/instruction.hpp"

namespace benchrvv {
namespace {

constexpr std::size_t most_mnemonics = 3;

/// The extension that lets an instruction of V work on f16; empty if it does not do so at this SEW.
std::string half_precision_extension(const std::string& mnemonic, VectorType type) {
    if (!matches(mnemonic, "vf[!i]* vmf*") || matches(mnemonic, "*bf16*")) return "";
    // SEW is the narrow side of a conversion, and that may be the integer.
    const bool has_wide_float = matches(mnemonic, "vfwcvt.f.x* vfncvt*.x*.f.w");
    if (type.width + (has_wide_float ? 1 : 0) != 4) return "";
    return matches(mnemonic, "vf?cvt.f.f.?") ? "zvfhmin" : "zvfh";
}

void add_half_precision(Lacking& lacking, const CallTrace& trace, const Extensions& extensions) {
    for (const ExecutedCode& executed : trace.pieces) {
        if (!executed.type_setter) continue;
        const Opcode setter = trace.pieces[*executed.type_setter].code.opcodes.back();
        const VectorType type = decode(assembly_of(setter).text).vector_type.value_or(VectorType{});
        for (const Opcode opcode : executed.code.opcodes) {
            const std::string mnemonic = assembly_of(opcode).name();
            const std::string needed = half_precision_extension(mnemonic, type);
            if (!needed.empty() && !extensions.contains(needed)) lacking[needed].insert(mnemonic);
        }
    }
}

}  // namespace

void add_lacking(Lacking& lacking, Opcode opcode) {
    const Assembly assembly = assembly_of(opcode);
    const std::string needed = assembly.is_known()
                                   ? fmt::to_string(fmt::join(assembly.extensions, " or "))
                                   : "an unknown extension";
    lacking[needed].insert(assembly.name());
}

Lacking lacking_in(const CallTrace& trace, const Extensions& extensions) {
    const auto has = [&](const Assembly& assembly) {
        // What we cannot decode may belong to one of the core's own extensions.
        if (!assembly.is_known()) return !std::ranges::all_of(extensions, is_decoded);
        return assembly.extensions.empty() || assembly.is_added_by(extensions);
    };
    Lacking lacking;
    for (const Opcode opcode : trace.distinct_opcodes()) {
        if (!has(assembly_of(opcode))) add_lacking(lacking, opcode);
    }
    if (!extensions.contains("zvfh")) add_half_precision(lacking, trace, extensions);
    return lacking;
}

std::string words_for(const Lacking& lacking) {
    std::vector<std::string> parts;
    for (const auto& [extension, mnemonics] : lacking) {
        parts.push_back(fmt::format("{} ({})", extension,
                                    fmt::join(std::views::take(mnemonics, most_mnemonics), ", ")));
    }
    return fmt::format("{}", fmt::join(parts, " and "));
}

}  // namespace benchrvv

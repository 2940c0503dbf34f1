#include "driver/process/illegal_instruction.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <system_error>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/process/command.hpp"

namespace benchrvv {
namespace {

constexpr std::string_view base_features = "-mattr=+m,+a,+f,+d,+c,+v";
// The ratified extensions whose encodings do not collide with those of rv64gcv.
constexpr std::array further_extensions{
    "zabha", "zacas", "zawrs",  "zba",     "zbb",    "zbc",    "zbkb",   "zbkx",     "zbs",
    "zcb",   "zcmop", "zfa",    "zfbfmin", "zfh",    "zicbom", "zicboz", "zicond",   "zimop",
    "zknd",  "zkne",  "zknh",   "zksed",   "zksh",   "zvbb",   "zvbc",   "zvfbfmin", "zvfbfwma",
    "zvkb",  "zvkg",  "zvkned", "zvknhb",  "zvksed", "zvksh"};

bool is_compressed(std::uint32_t encoding) {
    return (encoding & 3U) != 3;
}

/// What the newest llvm-mc prints; empty if there is none.
std::string ask_llvm(std::vector<std::string> arguments, std::string_view input) {
    arguments.insert(arguments.begin(), {"", "-triple=riscv64"});
    for (const char* name : {"llvm-mc-22", "llvm-mc-21", "llvm-mc-20", "llvm-mc-19", "llvm-mc"}) {
        arguments.front() = name;
        try {
            return run_command(arguments, input).text;
        } catch (const std::system_error&) {
            continue;
        }
    }
    return {};
}

/// Empty if LLVM is missing or does not know the instruction.
std::string disassemble(std::uint32_t encoding) {
    std::string bytes;
    for (int byte = 0; byte < (is_compressed(encoding) ? 2 : 4); ++byte) {
        bytes += fmt::format("{:#x} ", encoding >> (8 * byte) & 0xffU);
    }
    std::vector<std::string> arguments{
        "--disassemble", fmt::format("{},+{}", base_features, fmt::join(further_extensions, ",+"))};
    // Otherwise `c.sb` of Zcb is shown as the plain `sb`.
    if (is_compressed(encoding)) arguments.emplace_back("-M=no-aliases");
    std::istringstream listing(ask_llvm(arguments, "[" + bytes + "]"));
    for (std::string line; std::getline(listing, line);) {
        if (!line.starts_with('\t') || line.starts_with("\t.")) continue;
        std::ranges::replace(line, '\t', ' ');
        return line.substr(1);
    }
    return {};
}

/// Any one of these adds the instruction to rv64gcv; none if it is part of that. The assembler gets
/// the instruction once with each extension, and complains of the lines where that is not enough.
Extensions extensions_with(const std::string& assembly) {
    // Some of Zcb's instructions are short forms of these two extensions'.
    const char* const also = assembly.starts_with("c.") ? ", +zba, +zbb" : "";
    std::string lines = assembly + "\n";
    for (const char* name : further_extensions) {
        lines += fmt::format(".option push; .option arch, +{}{}; {}; .option pop\n", name, also,
                             assembly);
    }
    const std::string complaints = ask_llvm({std::string(base_features)}, lines);
    const auto is_refused = [&](std::size_t line) {
        return complaints.find(fmt::format("<stdin>:{}:", line)) != std::string::npos;
    };
    Extensions names;
    for (std::size_t index = 0; is_refused(1) && index < further_extensions.size(); ++index) {
        if (!is_refused(index + 2)) names.insert(further_extensions.at(index));
    }
    return names;
}

bool is_vector_instruction(std::uint32_t encoding) {
    const unsigned opcode = encoding & 0x7fU;
    const unsigned width = encoding >> 12U & 7U;
    // Vector loads and stores share their opcodes with the scalar ones of widths 1 to 4.
    const bool moves_vectors = (opcode == 0x07 || opcode == 0x27) && (width == 0 || width > 4);
    return moves_vectors || opcode == 0x57 || opcode == 0x77;
}

std::string vtype_text(std::uint64_t vtype) {
    constexpr std::array groups{"m1", "m2", "m4", "m8", "reserved", "mf8", "mf4", "mf2"};
    return fmt::format("e{}, {}", 8U << (vtype >> 3U & 7U), groups.at(vtype & 7U));
}

std::string cause_of(const IllegalInstruction& instruction, const std::string& assembly,
                     const Extensions& declared, const Extensions* emulated, bool limited) {
    const bool is_vector = is_vector_instruction(instruction.encoding);
    if (is_vector && instruction.vtype >> 63U != 0) {
        return " ran with vill set: no vsetvli came before it, or the last one asked for a type "
               "that the CPU lacks";
    }
    if (assembly.empty()) return " is no standard instruction, or llvm-mc is missing to decode it";

    const Extensions needed = extensions_with(assembly);
    const auto is_among = [&](const Extensions& extensions) {
        return std::ranges::find_first_of(needed, extensions) != needed.end();
    };
    if (!needed.empty() && (emulated == nullptr || !is_among(*emulated))) {
        const char* const advice = emulated == nullptr ? "which this CPU seems to lack"
                                   : limited           ? "which the CPU of --cpu or --isa lacks"
                                   : is_among(declared)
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
    const std::string assembly = disassemble(instruction.encoding);
    const std::string encoding =
        fmt::format("0x{:0{}x}", instruction.encoding, is_compressed(instruction.encoding) ? 4 : 8);
    return (assembly.empty() ? encoding : fmt::format("`{}` ({})", assembly, encoding)) +
           cause_of(instruction, assembly, declared, emulated, limited);
}

}  // namespace benchrvv

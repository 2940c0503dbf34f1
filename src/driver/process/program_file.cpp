#include "driver/process/program_file.hpp"

#include <ar.h>
#include <endian.h>

#include "driver/process/elf_reader.hpp"
#include "driver/process/isa.hpp"

namespace benchrvv {
namespace {

/// As in `rv64i2p1_m2p0_zvbb1p0`; empty if the file has none.
std::string architecture_of(const std::filesystem::path& program) {
    const ElfReader file(program);
    for (const Elf64_Shdr& section : file.sections()) {
        if (section.sh_type != SHT_RISCV_ATTRIBUTES) continue;
        const std::string_view bytes = file.contents_of(section);
        // The architecture is the only attribute whose value is text.
        const std::size_t start = bytes.find("rv64");
        if (start != std::string_view::npos)
            return std::string(bytes.substr(start, bytes.find('\0', start) - start));
    }
    return {};
}

}  // namespace

bool is_riscv_program(const std::filesystem::path& program) {
    return ElfReader(program).header().e_machine == EM_RISCV;
}

bool has_source_lines(const std::filesystem::path& program) {
    const ElfReader file(program);
    const std::size_t names = file.header().e_shstrndx;
    return names < file.sections().size() &&
           file.contents_of(file.sections()[names]).find(".debug_line") != std::string_view::npos;
}

std::set<std::string> exports_of(const std::filesystem::path& object) {
    const ElfReader file(object);
    std::set<std::string> names;
    for (const ElfSymbol& symbol : file.symbols()) {
        if (symbol.binding() != STB_LOCAL && symbol.st_shndx != SHN_UNDEF)
            names.emplace(symbol.name);
    }
    // An archive starts with an index: a count, an offset for each symbol, and then their names.
    constexpr std::size_t index_start = SARMAG + sizeof(ar_hdr);
    const std::string_view bytes = file.bytes();
    if (bytes.size() < index_start + sizeof(std::uint32_t) || !bytes.starts_with("!<") ||
        !bytes.substr(SARMAG).starts_with("/ ")) {
        return names;
    }
    std::size_t count = be32toh(records_in<std::uint32_t>(bytes.substr(index_start, 4)).front());
    for (std::size_t start = index_start + (1 + count) * sizeof(std::uint32_t);
         count > 0 && start < bytes.size(); --count) {
        const std::string_view name = bytes.substr(start, bytes.find('\0', start) - start);
        names.emplace(name);
        start += name.size() + 1;
    }
    return names;
}

Extensions declared_extensions(const std::filesystem::path& program) {
    return isa_in(architecture_of(program)).extensions;
}

int declared_vlen(const std::filesystem::path& program) {
    return isa_in(architecture_of(program)).least_vlen;
}

}  // namespace benchrvv

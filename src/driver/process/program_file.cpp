#include "driver/process/program_file.hpp"

#include <elf.h>

#include <algorithm>
#include <fstream>

#include "driver/process/isa.hpp"

namespace benchrvv {
namespace {

constexpr std::size_t max_attribute_bytes = 1 << 16;

/// All zeros if the file is too short.
template <class Record>
Record read_at(std::ifstream& file, std::uint64_t offset) {
    Record record{};
    file.seekg(static_cast<std::streamoff>(offset));
    return file.read(reinterpret_cast<char*>(&record), sizeof record) ? record : Record{};
}

/// As in `rv64i2p1_m2p0_zvbb1p0`; empty if the file has none.
std::string architecture_of(const std::filesystem::path& program) {
    std::ifstream file(program, std::ios::binary);
    const auto header = read_at<Elf64_Ehdr>(file, 0);
    for (std::size_t index = 0; index < header.e_shnum; ++index) {
        const auto section = read_at<Elf64_Shdr>(file, header.e_shoff + index * sizeof(Elf64_Shdr));
        if (section.sh_type != SHT_RISCV_ATTRIBUTES) continue;
        std::string bytes(std::min<std::size_t>(section.sh_size, max_attribute_bytes), '\0');
        file.seekg(static_cast<std::streamoff>(section.sh_offset));
        file.read(bytes.data(), std::ssize(bytes));
        // The architecture is the only attribute whose value is text.
        const std::size_t start = bytes.find("rv64");
        if (start != std::string::npos) return bytes.substr(start, bytes.find('\0', start) - start);
    }
    return {};
}

}  // namespace

bool is_riscv_program(const std::filesystem::path& program) {
    std::ifstream file(program, std::ios::binary);
    const auto header = read_at<Elf64_Ehdr>(file, 0);
    return std::equal(header.e_ident, header.e_ident + SELFMAG, ELFMAG) &&
           header.e_machine == EM_RISCV;
}

Extensions declared_extensions(const std::filesystem::path& program) {
    return isa_in(architecture_of(program)).extensions;
}

int declared_vlen(const std::filesystem::path& program) {
    return isa_in(architecture_of(program)).least_vlen;
}

}  // namespace benchrvv

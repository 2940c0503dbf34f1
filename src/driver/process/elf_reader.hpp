// The sections and symbols of a program or an object file.
#pragma once

#include <elf.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "driver/process/mapping.hpp"
#include "driver/process/opcode.hpp"

namespace benchrvv {

/// The whole records that these bytes hold.
template <class Record>
std::vector<Record> records_in(std::string_view bytes) {
    std::vector<Record> records(bytes.size() / sizeof(Record));
    std::ranges::copy(bytes.substr(0, records.size() * sizeof(Record)),
                      reinterpret_cast<char*>(records.data()));
    return records;
}

struct ElfSymbol : Elf64_Sym {
    /// It lives as long as the file.
    std::string_view name;

    [[nodiscard]] int type() const { return ELF64_ST_TYPE(st_info); }
    [[nodiscard]] int binding() const { return ELF64_ST_BIND(st_info); }
};

/// A file that is missing or of another format has no sections. Parts that a damaged one lacks are
/// empty.
class ElfReader {
public:
    explicit ElfReader(const std::filesystem::path& path);

    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    [[nodiscard]] const Elf64_Ehdr& header() const { return header_; }
    [[nodiscard]] const std::vector<Elf64_Shdr>& sections() const { return sections_; }
    [[nodiscard]] std::string_view contents_of(const Elf64_Shdr& section) const;
    /// In the order in which relocations count them.
    [[nodiscard]] std::vector<ElfSymbol> symbols() const;
    /// What a program starts with in its memory from this address on, up to the section's end.
    [[nodiscard]] std::string_view memory_at(std::uint64_t address) const;
    /// 0, which is illegal, outside the program.
    [[nodiscard]] Opcode opcode_at(std::uint64_t address) const;

private:
    Mapping mapping_;
    std::string_view bytes_;
    Elf64_Ehdr header_{};
    std::vector<Elf64_Shdr> sections_;
};

}  // namespace benchrvv

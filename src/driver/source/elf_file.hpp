// An object file or a program in memory, as its sections and symbols. An object file can be changed
// and written again.
#pragma once

#include <elf.h>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace benchrvv::source {

class ElfFile {
public:
    struct Section {
        Elf64_Shdr header;
        std::string contents;
        /// The relocations that apply to it.
        std::vector<Elf64_Rela> references;
    };

    /// It has no sections unless the file is 64-bit ELF with a symbol table.
    explicit ElfFile(const std::filesystem::path& path);

    std::vector<Section> sections;
    std::vector<Elf64_Sym> symbols;

    [[nodiscard]] std::string_view name_of(const Elf64_Sym& symbol) const;
    /// The index of the section that a symbol lies in; 0 if it lies in none.
    [[nodiscard]] std::size_t section_of(const Elf64_Sym& symbol) const;

    /// Gives its index.
    Elf64_Section add_section(std::string_view name, Section section);
    /// The symbol must not be local, as those come first.
    void add_symbol(std::string_view name, Elf64_Sym symbol);
    void write(const std::filesystem::path& path) const;

private:
    Elf64_Word add_name(std::size_t table, std::string_view name);

    Elf64_Ehdr header_{};
    std::size_t symbol_table_ = 0;
};

}  // namespace benchrvv::source

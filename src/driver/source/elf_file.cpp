#include "driver/source/elf_file.hpp"

#include <algorithm>
#include <fstream>
#include <span>
#include <utility>

#include "driver/process/elf_reader.hpp"

namespace benchrvv::source {
namespace {

template <class Record>
std::string_view bytes_of(std::span<const Record> records) {
    return {reinterpret_cast<const char*>(records.data()), records.size_bytes()};
}

}  // namespace

ElfFile::ElfFile(const std::filesystem::path& path) {
    const ElfReader file(path);
    header_ = file.header();
    const std::vector<Elf64_Shdr>& headers = file.sections();
    symbol_table_ = std::ranges::find(headers, SHT_SYMTAB, &Elf64_Shdr::sh_type) - headers.begin();
    if (symbol_table_ == headers.size()) return;

    for (const Elf64_Shdr& header : headers)
        sections.push_back({header, std::string(file.contents_of(header))});
    symbols = records_in<Elf64_Sym>(sections[symbol_table_].contents);
    for (const Section& section : sections) {
        if (section.header.sh_type != SHT_RELA) continue;
        Section& patched = sections.at(section.header.sh_info);
        if ((patched.header.sh_flags & SHF_ALLOC) != 0)
            patched.references = records_in<Elf64_Rela>(section.contents);
    }
}

std::string_view ElfFile::name_of(const Elf64_Sym& symbol) const {
    return &sections.at(sections[symbol_table_].header.sh_link).contents.at(symbol.st_name);
}

std::size_t ElfFile::section_of(const Elf64_Sym& symbol) const {
    return symbol.st_shndx < sections.size() ? symbol.st_shndx : 0;
}

Elf64_Word ElfFile::add_name(std::size_t table, std::string_view name) {
    std::string& names = sections.at(table).contents;
    const std::size_t place = names.size();
    names.append(name).push_back('\0');
    return place;
}

Elf64_Section ElfFile::add_section(std::string_view name, Section section) {
    section.header.sh_name = add_name(header_.e_shstrndx, name);
    sections.push_back(std::move(section));
    return sections.size() - 1;
}

void ElfFile::add_symbol(std::string_view name, Elf64_Sym symbol) {
    symbol.st_name = add_name(sections[symbol_table_].header.sh_link, name);
    symbols.push_back(symbol);
}

void ElfFile::write(const std::filesystem::path& path) const {
    std::string file(sizeof header_, '\0');
    const auto append = [&](std::string_view bytes) {
        const std::size_t offset = (file.size() + 7) / 8 * 8;
        file.resize(offset);
        file += bytes;
        return offset;
    };
    std::vector<Elf64_Shdr> headers(1);
    for (std::size_t index = 1; index < sections.size(); ++index) {
        const std::string_view contents =
            index == symbol_table_ ? bytes_of<Elf64_Sym>(symbols) : sections[index].contents;
        Elf64_Shdr& header = headers.emplace_back(sections[index].header);
        header.sh_offset = append(contents);
        if (header.sh_type != SHT_NOBITS) header.sh_size = contents.size();
    }
    Elf64_Ehdr header = header_;
    header.e_shnum = headers.size();
    header.e_shoff = append(bytes_of<Elf64_Shdr>(headers));
    file.replace(0, sizeof header, bytes_of<Elf64_Ehdr>({&header, 1}));
    std::ofstream(path, std::ios::binary) << file;
}

}  // namespace benchrvv::source

#include "driver/process/elf_reader.hpp"

#include <fcntl.h>

#include "driver/process/descriptor.hpp"

namespace benchrvv {
namespace {

std::string_view part_of(std::string_view bytes, std::size_t offset, std::size_t size) {
    return bytes.substr(std::min(offset, bytes.size()), size);
}

}  // namespace

ElfReader::ElfReader(const std::filesystem::path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const off_t size = lseek(file.get(), 0, SEEK_END);
    void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (start == MAP_FAILED) return;
    mapping_ = Mapping(static_cast<std::byte*>(start), {size});
    bytes_ = {static_cast<const char*>(start), static_cast<std::size_t>(size)};
    if (bytes_.size() < sizeof header_ || !bytes_.starts_with(ELFMAG)) return;
    header_ = records_in<Elf64_Ehdr>(bytes_.substr(0, sizeof header_)).front();
    if (header_.e_ident[EI_CLASS] != ELFCLASS64) return;
    sections_ = records_in<Elf64_Shdr>(
        part_of(bytes_, header_.e_shoff, header_.e_shnum * sizeof(Elf64_Shdr)));
}

std::string_view ElfReader::contents_of(const Elf64_Shdr& section) const {
    return section.sh_type == SHT_NOBITS ? "" : part_of(bytes_, section.sh_offset, section.sh_size);
}

std::vector<ElfSymbol> ElfReader::symbols() const {
    const auto table = std::ranges::find(sections_, SHT_SYMTAB, &Elf64_Shdr::sh_type);
    if (table == sections_.end() || table->sh_link >= sections_.size()) return {};
    const std::string_view names = contents_of(sections_[table->sh_link]);
    std::vector<ElfSymbol> symbols;
    for (const Elf64_Sym& symbol : records_in<Elf64_Sym>(contents_of(*table))) {
        const std::string_view rest = part_of(names, symbol.st_name, names.size());
        symbols.push_back({symbol, rest.substr(0, rest.find('\0'))});
    }
    return symbols;
}

std::string_view ElfReader::memory_at(std::uint64_t address) const {
    for (const Elf64_Shdr& section : sections_) {
        const std::string_view contents = contents_of(section);
        if ((section.sh_flags & SHF_ALLOC) != 0 && address - section.sh_addr < contents.size())
            return contents.substr(address - section.sh_addr);
    }
    return {};
}

Opcode ElfReader::opcode_at(std::uint64_t address) const {
    Opcode opcode = 0;
    memory_at(address).copy(reinterpret_cast<char*>(&opcode), sizeof opcode);
    return length_of(opcode) == 2 ? opcode & 0xffff : opcode;
}

}  // namespace benchrvv

#include "driver/source/arrays/statics.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <span>

#include "backend/arrays/layout.hpp"

namespace benchrvv::source {
namespace {

/// A constant of such a size is a table, because the compiler would have folded a single value.
bool may_be_scalar(const ElfFile& file, const StaticArray& array) {
    const bool is_variable = array.section == SHN_COMMON ||
                             (file.sections[array.section].header.sh_flags & SHF_WRITE) != 0;
    return is_variable && array.bytes <= sizeof(double) && std::has_single_bit(array.bytes);
}

/// The names of what no kernel indexes by itself.
bool is_the_compilers(std::string_view name) {
    constexpr std::array starts{".Lswitch.",           "CSWTCH.",  "_ZT", "__func__",
                                "__PRETTY_FUNCTION__", "benchrvv_"};
    return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

/// `table` for `kernel.table`, `table.0`, `.L__const.kernel.table` and `kernel(int)::table`.
std::string name_in_source(std::string_view symbol) {
    const std::size_t number = symbol.find_last_not_of("0123456789");
    if (number != std::string::npos && symbol[number] == '.') symbol = symbol.substr(0, number);
    const std::size_t dot = symbol.rfind('.');
    const std::string name(dot == 0 ? symbol : symbol.substr(dot + 1));
    const std::unique_ptr<char, decltype(&std::free)> readable(
        name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
        std::free);
    const std::string whole = readable ? readable.get() : name;
    return whole.substr(whole.rfind(':') + 1);
}

/// Empty for an array that is not the user's.
std::string describe(const ElfFile& file, const StaticArray& array) {
    std::map<std::size_t, std::string_view> labels;
    for (const bool takes_private : {false, true}) {
        if (!labels.empty()) break;
        for (const std::size_t index : array.symbols) {
            const Elf64_Sym& symbol = file.symbols[index];
            const std::string_view name = file.name_of(symbol);
            if (is_the_compilers(name)) return "";
            const bool is_inside =
                array.section == SHN_COMMON || symbol.st_value < array.offset + array.bytes;
            if (is_inside && !name.empty() && (takes_private || !name.starts_with('.')))
                labels.emplace(symbol.st_value, name);
        }
    }
    if (labels.empty()) return "";
    const std::string first = name_in_source(labels.begin()->second);
    if (labels.size() == 1) return "the static array " + first;
    return "the static arrays " + first + " to " + name_in_source(labels.rbegin()->second);
}

bool holds_plain_data(const ElfFile::Section& section) {
    const Elf64_Shdr& header = section.header;
    return (header.sh_type == SHT_PROGBITS || header.sh_type == SHT_NOBITS) &&
           (header.sh_flags & (SHF_ALLOC | SHF_EXECINSTR | SHF_STRINGS)) == SHF_ALLOC &&
           section.references.empty();
}

/// `labels` are the symbols of the section that anything can refer to.
std::vector<StaticArray> arrays_in_section(const ElfFile& file, std::size_t section,
                                           const std::vector<std::size_t>& labels) {
    const Elf64_Shdr& header = file.sections[section].header;
    const std::size_t alignment = std::max<std::size_t>(header.sh_addralign, 1);
    std::vector<StaticArray> arrays;
    bool can_split = true;
    for (const std::size_t index : labels) {
        const std::size_t offset = file.symbols[index].st_value;
        const std::size_t bytes = file.symbols[index].st_size;
        StaticArray* const last = arrays.empty() ? nullptr : &arrays.back();
        if (last != nullptr && last->offset == offset && last->bytes == bytes) {
            last->symbols.push_back(index);
        } else if (bytes == 0 || offset + bytes > header.sh_size ||
                   (last != nullptr && offset < last->offset + last->bytes)) {
            can_split = false;
        } else {
            arrays.push_back({"", section, offset, bytes, std::gcd(alignment, offset), {index}});
        }
    }
    // The linker itself splits a section of constants that it may merge.
    if (can_split || (header.sh_flags & SHF_MERGE) != 0) return arrays;
    return {{"", section, 0, header.sh_size, alignment, labels}};
}

}  // namespace

std::vector<StaticArray> static_arrays_in(const ElfFile& file) {
    std::set<std::size_t> used;
    for (const ElfFile::Section& section : file.sections) {
        for (const Elf64_Rela& reference : section.references)
            used.insert(ELF64_R_SYM(reference.r_info));
    }
    std::vector<StaticArray> arrays;
    std::map<std::size_t, std::vector<std::size_t>> labels;
    for (std::size_t index = 0; index < file.symbols.size(); ++index) {
        const Elf64_Sym& symbol = file.symbols[index];
        if (symbol.st_shndx == SHN_COMMON) {
            const std::size_t alignment = std::max<std::size_t>(symbol.st_value, 1);
            arrays.push_back({"", SHN_COMMON, 0, symbol.st_size, alignment, {index}});
        } else if (holds_plain_data(file.sections[file.section_of(symbol)]) &&
                   (used.contains(index) || symbol.st_size > 0 ||
                    ELF64_ST_BIND(symbol.st_info) != STB_LOCAL)) {
            labels[symbol.st_shndx].push_back(index);
        }
    }
    for (auto& [section, indices] : labels) {
        std::ranges::sort(indices, {}, [&](std::size_t at) { return file.symbols[at].st_value; });
        std::ranges::move(arrays_in_section(file, section, indices), std::back_inserter(arrays));
    }
    for (StaticArray& array : arrays) array.description = describe(file, array);
    std::erase_if(arrays, [&](const StaticArray& array) {
        return array.description.empty() || may_be_scalar(file, array) ||
               array.alignment > arrays::page_bytes;
    });
    return arrays;
}

void move_to_plot(ElfFile& file, const StaticArray& array, const std::string& marker) {
    const bool is_common = array.section == SHN_COMMON;
    const ElfFile::Section& old = file.sections[is_common ? 0 : array.section];
    const bool is_per_thread = (old.header.sh_flags & SHF_TLS) != 0;
    const bool has_contents = old.header.sh_type == SHT_PROGBITS;
    const std::size_t start = arrays::offset_in_plot(array.bytes, array.alignment);

    // Constants become writable too, to take the canaries.
    ElfFile::Section plot{{.sh_type = Elf64_Word(has_contents ? SHT_PROGBITS : SHT_NOBITS),
                           .sh_flags = SHF_ALLOC | SHF_WRITE | (old.header.sh_flags & SHF_TLS),
                           .sh_size = arrays::plot_bytes(array.bytes),
                           .sh_addralign = arrays::page_bytes}};
    if (has_contents) {
        plot.contents.resize(plot.header.sh_size);
        old.contents.copy(&plot.contents[start], array.bytes, array.offset);
    }
    const std::string prefix =
        std::string(is_per_thread ? ".t" : ".") + (has_contents ? "data." : "bss.");
    const Elf64_Section section = file.add_section(prefix + marker, std::move(plot));

    const int type = is_per_thread ? STT_TLS : STT_OBJECT;
    for (const std::size_t index : array.symbols) {
        Elf64_Sym& symbol = file.symbols[index];
        symbol.st_value = start + (is_common ? 0 : symbol.st_value - array.offset);
        symbol.st_shndx = section;
        // Several files may have these two kinds of symbol, and now they must give way by
        // themselves.
        const int binding = ELF64_ST_BIND(symbol.st_info);
        symbol.st_info =
            ELF64_ST_INFO(is_common || binding == STB_GNU_UNIQUE ? STB_WEAK : binding, type);
    }
    file.add_symbol(marker, {.st_info = static_cast<unsigned char>(ELF64_ST_INFO(STB_GLOBAL, type)),
                             .st_other = STV_HIDDEN,
                             .st_shndx = section,
                             .st_value = start});
}

}  // namespace benchrvv::source

#include "driver/source/arrays/uses.hpp"

#include <algorithm>
#include <array>

namespace benchrvv::source {
namespace {

bool is_in_runtime(std::string_view function) {
    constexpr std::array names{
        "malloc",   "calloc",         "realloc",          "aligned_alloc",
        "memalign", "posix_memalign", "__stack_chk_fail", "benchrvv_stack_array"};
    // These two start the names of `new` and `new[]`.
    return function.starts_with("_Znw") || function.starts_with("_Zna") ||
           std::ranges::count(names, function) > 0;
}

}  // namespace

Survey::Survey(const std::vector<std::string>& objects) : files_(objects.begin(), objects.end()) {
    for (std::size_t object = 0; object < files_.size(); ++object) {
        const ElfFile& file = files_[object];
        for (const StaticArray& array : statics_.emplace_back(static_arrays_in(file))) {
            for (const std::size_t symbol : array.symbols)
                statics_by_symbol_[{object, symbol}] = &array;
        }
    }
    for (const bool takes_weak : {false, true}) {
        for (std::size_t object = 0; object < files_.size(); ++object) {
            const ElfFile& file = files_[object];
            for (std::size_t index = 0; index < file.symbols.size(); ++index) {
                const Elf64_Sym& symbol = file.symbols[index];
                const int binding = ELF64_ST_BIND(symbol.st_info);
                const bool is_strong = binding == STB_GLOBAL && symbol.st_shndx != SHN_COMMON;
                if (binding != STB_LOCAL && symbol.st_shndx != SHN_UNDEF && is_strong != takes_weak)
                    definitions_.try_emplace(file.name_of(symbol), object, index);
            }
        }
    }
}

Survey::Place Survey::resolved(Place symbol) const {
    const ElfFile& file = files_[symbol.first];
    const Elf64_Sym& entry = file.symbols.at(symbol.second);
    if (ELF64_ST_BIND(entry.st_info) == STB_LOCAL) return symbol;
    const auto definition = definitions_.find(file.name_of(entry));
    return definition == definitions_.end() ? symbol : definition->second;
}

Uses Survey::uses_of(std::string_view symbol) const {
    Uses uses;
    const auto start = definitions_.find(symbol);
    if (start == definitions_.end()) return uses;
    std::set<Place> seen_sections;
    for (std::vector<Place> pending{start->second}; !pending.empty();) {
        const auto [object, index] = resolved(pending.back());
        pending.pop_back();
        const ElfFile& file = files_[object];
        const Elf64_Sym& entry = file.symbols[index];
        if (const auto array = statics_by_symbol_.find({object, index});
            array != statics_by_symbol_.end()) {
            uses.statics.insert(array->second);
        }
        if (ELF64_ST_TYPE(entry.st_info) == STT_FUNC) uses.functions.insert(file.name_of(entry));
        if (file.name_of(entry).starts_with(".L_MergedGlobals"))
            uses.with_merged_statics.insert(object);
        if (entry.st_shndx == SHN_UNDEF && is_in_runtime(file.name_of(entry)))
            uses.calls_runtime = true;

        if (!seen_sections.emplace(object, file.section_of(entry)).second) continue;
        const ElfFile::Section& section = file.sections[file.section_of(entry)];
        if ((section.header.sh_flags & SHF_EXECINSTR) != 0 && !uses.with_locals.contains(object) &&
            points_into_stack(section.contents)) {
            uses.with_locals.insert(object);
        }
        for (const Elf64_Rela& reference : section.references)
            pending.emplace_back(object, ELF64_R_SYM(reference.r_info));
    }
    return uses;
}

FunctionNames Survey::unused_in(std::size_t object, const std::set<std::string_view>& used) const {
    FunctionNames unused;
    for (const Elf64_Sym& symbol : files_[object].symbols) {
        const std::string_view name = files_[object].name_of(symbol);
        if (symbol.st_info == ELF64_ST_INFO(STB_GLOBAL, STT_FUNC) && !used.contains(name))
            unused.emplace(name);
    }
    for (const ElfFile& file : files_) {
        // An archive may import any of them.
        if (file.sections.empty()) return {};
        for (const Elf64_Sym& symbol : file.symbols) {
            if (symbol.st_shndx == SHN_UNDEF) unused.erase(std::string(file.name_of(symbol)));
        }
    }
    return unused;
}

}  // namespace benchrvv::source

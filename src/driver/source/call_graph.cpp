#include "driver/source/call_graph.hpp"

#include <elf.h>

#include <algorithm>
#include <fstream>
#include <string_view>

#include "driver/source/files.hpp"

namespace benchrvv::source {
namespace {

template <class Record>
std::vector<Record> records_in(std::string_view file, std::size_t offset, std::size_t bytes) {
    const std::string_view part = file.substr(offset, bytes);
    std::vector<Record> records(part.size() / sizeof(Record));
    std::ranges::copy(part.substr(0, records.size() * sizeof(Record)),
                      reinterpret_cast<char*>(records.data()));
    return records;
}

}  // namespace

bool Reach::sways(const Reach& other) const {
    return std::ranges::any_of(swayed,
                               [&](std::size_t section) { return other.all.contains(section); });
}

CallGraph::CallGraph(const std::filesystem::path& object, const std::filesystem::path& inlining) {
    read_object(contents_of(object));
    if (!is_known()) return;
    read_inlining(inlining);
    settled_ = exported_functions_;
    Sections called;
    for (const std::size_t function : exported_functions_) {
        for (const std::size_t target : targets_[function]) {
            if (!called.insert(target).second && static_functions_.contains(target))
                settled_.insert(target);
        }
    }
}

void CallGraph::read_object(const std::string& file) {
    if (!file.starts_with(ELFMAG) || file[EI_CLASS] != ELFCLASS64) return;
    const Elf64_Ehdr header = records_in<Elf64_Ehdr>(file, 0, sizeof(Elf64_Ehdr)).at(0);
    const auto sections =
        records_in<Elf64_Shdr>(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
    const auto table = std::ranges::find(sections, SHT_SYMTAB, &Elf64_Shdr::sh_type);
    if (table == sections.end()) return;

    const auto symbols = records_in<Elf64_Sym>(file, table->sh_offset, table->sh_size);
    for (const Elf64_Sym& symbol : symbols) {
        const char* const name = &file.at(sections.at(table->sh_link).sh_offset + symbol.st_name);
        const int binding = ELF64_ST_BIND(symbol.st_info);
        if (symbol.st_shndx == SHN_UNDEF) imports_.emplace(name);
        if (symbol.st_shndx == SHN_UNDEF || symbol.st_shndx >= sections.size()) continue;
        sections_by_symbol_.emplace(name, symbol.st_shndx);
        if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
        if (binding == STB_LOCAL) static_functions_.insert(symbol.st_shndx);
        if (binding == STB_GLOBAL) exported_functions_.insert(symbol.st_shndx);
    }

    targets_.resize(sections.size());
    for (const Elf64_Shdr& section : sections) {
        if (section.sh_type != SHT_RELA || (sections.at(section.sh_info).sh_flags & SHF_ALLOC) == 0)
            continue;
        for (const Elf64_Rela& reference :
             records_in<Elf64_Rela>(file, section.sh_offset, section.sh_size)) {
            const std::size_t target = symbols.at(ELF64_R_SYM(reference.r_info)).st_shndx;
            if (target < sections.size()) targets_[section.sh_info].insert(target);
        }
    }
}

std::size_t CallGraph::number_of(const std::string& function) {
    const auto [known, is_new] = sections_by_symbol_.try_emplace(function, targets_.size());
    if (is_new) targets_.emplace_back();
    return known->second;
}

void CallGraph::read_inlining(const std::filesystem::path& record) {
    std::ifstream words(record);
    knows_inlining_ = words.is_open();
    std::size_t callee = 0;
    // Each remark has a `Callee` and then a `Caller`. A call that was not inlined is a call too.
    for (std::string word, name; words >> word;) {
        if ((word != "Callee:" && word != "Caller:") || !(words >> name)) continue;
        std::erase(name, '\'');
        const std::size_t function = number_of(name);
        if (word == "Callee:") callee = function;
        if (word == "Caller:") targets_[function].insert(callee);
    }
}

Sections CallGraph::follow(Sections sections, const Sections& barred) const {
    std::vector<std::size_t> pending(sections.begin(), sections.end());
    while (!pending.empty()) {
        const std::size_t section = pending.back();
        pending.pop_back();
        for (const std::size_t target : targets_[section]) {
            if (!barred.contains(target) && sections.insert(target).second)
                pending.push_back(target);
        }
    }
    return sections;
}

Reach CallGraph::reach_of(const std::string& symbol) const {
    const auto start = sections_by_symbol_.find(symbol);
    if (start == sections_by_symbol_.end()) return {};
    Reach reach{follow({start->second}, {}), follow({start->second}, settled_)};
    std::erase_if(reach.swayed,
                  [&](std::size_t section) { return !static_functions_.contains(section); });
    // Without the record, any of them may have been inlined here and kept for another caller.
    if (!knows_inlining_) reach.all.insert(static_functions_.begin(), static_functions_.end());
    return reach;
}

Reach CallGraph::reach_of_exports() const {
    return {.all = follow(exported_functions_, {})};
}

}  // namespace benchrvv::source

#include "driver/source/call_graph.hpp"

#include <algorithm>
#include <fstream>

#include "driver/source/elf_file.hpp"

namespace benchrvv::source {

bool Reach::sways(const Reach& other) const {
    return std::ranges::any_of(swayed,
                               [&](std::size_t section) { return other.all.contains(section); });
}

CallGraph::CallGraph(const std::filesystem::path& object, const std::filesystem::path& inlining) {
    read_object(ElfFile(object));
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

void CallGraph::read_object(const ElfFile& file) {
    for (const Elf64_Sym& symbol : file.symbols) {
        const std::string_view name = file.name_of(symbol);
        const int binding = ELF64_ST_BIND(symbol.st_info);
        if (symbol.st_shndx == SHN_UNDEF) imports_.emplace(name);
        if (file.section_of(symbol) == 0) continue;
        sections_by_symbol_.emplace(name, symbol.st_shndx);
        if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
        if (binding == STB_LOCAL) static_functions_.insert(symbol.st_shndx);
        if (binding == STB_GLOBAL) exported_functions_.insert(symbol.st_shndx);
    }

    for (const ElfFile::Section& section : file.sections) {
        Sections& targets = targets_.emplace_back();
        for (const Elf64_Rela& reference : section.references)
            targets.insert(file.section_of(file.symbols.at(ELF64_R_SYM(reference.r_info))));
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

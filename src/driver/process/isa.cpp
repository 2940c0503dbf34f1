#include "driver/process/isa.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>
#include <string_view>

#include <fmt/format.h>

#include "driver/error.hpp"

namespace benchrvv {
namespace {

constexpr std::string_view base = "rv64";

struct Shorthand {
    std::string_view name;
    std::string_view meaning;
};

constexpr auto profiles = std::to_array<Shorthand>({
    {"rva22u64", "rv64gcb_zfhmin_zicbom_zicboz"},
    {"rva23u64", "rv64gcbv_zfhmin_zicbom_zicboz_zvfhmin_zvbb_zicond_zimop_zcmop_zcb_zfa_zawrs"},
});

constexpr auto implications = std::to_array<Shorthand>({
    {"g", "i_m_a_f_d"},
    {"b", "zba_zbb_zbs"},
    {"zfh", "zfhmin"},
    {"zvfh", "zvfhmin_zfhmin"},
    {"zvfbfwma", "zvfbfmin_zfbfmin"},
});

/// `zvl128b1p0` gives `zvl128b`.
std::string without_version(std::string name) {
    constexpr const char* digits = "0123456789";
    const std::size_t end = name.find_last_not_of(digits) + 1;
    if (end == name.size()) return name;
    name.erase(end);
    if (name.size() > 1 && name.ends_with('p') && std::isdigit(name[end - 2]) != 0) name.pop_back();
    name.erase(name.find_last_not_of(digits) + 1);
    return name;
}

void add_names(Extensions& names, const std::string& text) {
    std::istringstream words(text);
    for (std::string word; std::getline(words, word, '_');) {
        const std::string name = without_version(word);
        if (name.empty()) continue;
        names.insert(name);
        const auto* implied = std::ranges::find(implications, name, &Shorthand::name);
        if (implied != implications.end()) add_names(names, std::string(implied->meaning));
    }
}

bool adds_instructions(std::string_view name) {
    // Parts of rv64gcv, hints, promises about memory and timing, and the supervisor's extensions.
    constexpr std::array beginnings{"zicsr",  "zifencei", "zicntr", "zihpm", "zmmul", "zaamo",
                                    "zalrsc", "zca",      "zcd",    "zve",   "zvl",   "zihint",
                                    "zicbop", "zic64b",   "zicc",   "za64",  "za128", "zama",
                                    "zkt",    "zvkt",     "s"};
    return name.size() > 1 && std::ranges::none_of(beginnings, [&](std::string_view beginning) {
               return name.starts_with(beginning);
           });
}

}  // namespace

Extensions all_names_in(std::string text) {
    for (const auto& [profile, meaning] : profiles) {
        if (text.starts_with(profile)) text.replace(0, profile.size(), meaning);
    }
    Extensions names;
    if (!text.starts_with(base)) return names;
    // The single letters need no `_` between them, nor before the first longer name.
    const std::size_t end = std::min(text.find_first_of("_zsx"), text.size());
    for (const char letter : text.substr(base.size(), end - base.size())) {
        if (std::isalpha(letter) != 0 && letter != 'p') add_names(names, {letter});
    }
    add_names(names, text.substr(end));
    return names;
}

std::string in_lower_case(std::string text) {
    std::ranges::transform(text, text.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

Extensions extensions_in(const std::string& architecture) {
    Extensions names = all_names_in(in_lower_case(architecture));
    std::erase_if(names, [](const std::string& name) { return !adds_instructions(name); });
    return names;
}

Extensions parse_isa(const std::string& text) {
    const std::string lower = in_lower_case(text);
    const bool is_plain = std::ranges::all_of(
        lower, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
    if (!is_plain || !std::ranges::includes(all_names_in(lower), all_names_in("rv64imafdcv"))) {
        throw InputError(fmt::format(
            "the ISA '{}' must include rv64gcv, as rv64gcv_zba_zvfh and rva23u64 do", text));
    }
    return extensions_in(text);
}

}  // namespace benchrvv

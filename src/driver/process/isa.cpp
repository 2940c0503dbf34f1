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

// A profile for supervisors, such as `rva23s64`, gives a program what the one for users does.
constexpr auto profiles = std::to_array<Shorthand>({
    {"rvi20", "rv64i"},
    {"rva20", "rv64gc"},
    {"rva22", "rv64gcb_zfhmin_zicbom_zicboz"},
    {"rva23", "rv64gcbv_zfhmin_zicbom_zicboz_zvfhmin_zvbb_zicond_zimop_zcmop_zcb_zfa_zawrs"},
    {"rvb23", "rv64gcb_zicbom_zicboz_zicond_zimop_zcmop_zcb_zfa_zawrs"},
});

constexpr auto implications = std::to_array<Shorthand>({
    {"g", "i_m_a_f_d"},
    {"b", "zba_zbb_zbs"},
    {"zfh", "zfhmin"},
    {"zvfh", "zvfhmin_zfhmin"},
    {"zvfbfwma", "zvfbfmin_zfbfmin"},
    {"zk", "zkn_zkr"},
    {"zkn", "zbkb_zbkc_zbkx_zkne_zknd_zknh"},
    {"zks", "zbkb_zbkc_zbkx_zksed_zksh"},
    {"zvkn", "zvkned_zvknhb_zvkb"},
    {"zvknc", "zvkn_zvbc"},
    {"zvkng", "zvkn_zvkg"},
    {"zvks", "zvksed_zvksh_zvkb"},
    {"zvksc", "zvks_zvbc"},
    {"zvksg", "zvks_zvkg"},
});

/// Names that add no instruction to a program for rv64gcv: its parts, names for groups of others,
/// hints, promises about memory and timing, and the supervisor's extensions.
constexpr std::string_view without_instructions =
    "i m a f d g c v b h zicsr zifencei zicntr zihpm zmmul zaamo zalrsc zca zcd zve32x zve32f "
    "zve64x zve64f zve64d zk zkn zks zvkn zvknc zvkng zvks zvksc zvksg zihintntl zihintpause "
    "zicbop zic64b ziccamoa ziccamoc ziccid ziccif zicclsm ziccrse za64rs za128rs zama16b zkt zvkt "
    "s u su sdext sdtrig sha shcounterenw shgatpa shlcofideleg shtvala shvsatpa shvstvala "
    "shvstvecd smaia smcdeleg smcntrpmf smcsrind smctr smdbltrp smepmp smmpm smnpm smpmpmt smrnmi "
    "smstateen ssaia ssccfg ssccptr sscofpmf sscounterenw sscsrind ssctr ssdbltrp ssnpm sspm "
    "ssqosid ssstateen ssstrict sstc sstvala sstvecd ssu64xl supm sv svade svadu "
    "svbare svinval svnapot svpbmt svukte svvptc";

constexpr std::string_view with_instructions =
    "q zabha zacas zalasr zawrs zba zbb zbc zbkb zbkc zbkx zbs zcb zcmop zfa zfbfmin zfh zfhmin "
    "zibi zicbom zicboz zicfilp zicfiss zicond zimop zknd zkne zknh zkr zksed zksh ztso zvabd zvbb "
    "zvbc zvbc32e zvfbfa zvfbfmin zvfbfwma zvfh zvfhmin zvfofp8min zvkb zvkg zvkgs zvkned zvknha "
    "zvknhb zvksed zvksh zvqdotq zvzip";

constexpr std::array vendors{"xandes",  "xcv",  "xmips",  "xq",       "xrivos", "xsf",
                             "xsifive", "xsmt", "xthead", "xventana", "xwch"};

/// The extensions that cannot be added to rv64gcv, and why.
constexpr auto conflicts = std::to_array<Shorthand>({
    {"zcmp zcmt zce", "uses the encodings of the compressed loads and stores of doubles (Zcd)"},
    {"zfinx zdinx zhinx zhinxmin", "is for CPUs without floating-point registers"},
    {"zcf zilsd zclsd", "is for 32-bit CPUs"},
    {"e", "is for CPUs with 16 registers"},
});

bool is_among(const std::string& name, std::string_view words) {
    return fmt::format(" {} ", words).find(" " + name + " ") != std::string::npos;
}

/// 256 for `zvl256b`; 0 for any other kind of name.
int vlen_named(const std::string& name) {
    constexpr int largest_vlen = 1 << 16;
    for (int vlen = 32; vlen <= largest_vlen && name.starts_with("zvl"); vlen *= 2) {
        if (name == fmt::format("zvl{}b", vlen)) return vlen;
    }
    return 0;
}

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

/// Every extension of a string in lower case, and those that they imply.
Extensions all_names_in(std::string text) {
    for (const auto& [profile, meaning] : profiles) {
        for (const char* mode : {"u64", "s64"}) {
            const std::string name = std::string(profile) + mode;
            if (text.starts_with(name)) text.replace(0, name.size(), std::string(meaning) + "_");
        }
    }
    Extensions names;
    if (!text.starts_with(base)) return names;
    // The single letters need no `_` between them, nor before the first longer name.
    const std::size_t end = std::min(text.find_first_of("_zsx"), text.size());
    for (std::size_t at = base.size(); at < end; ++at) {
        const bool is_in_version = text[at] == 'p' && std::isdigit(text[at - 1]) != 0;
        if (std::isalpha(text[at]) != 0 && !is_in_version) add_names(names, {text[at]});
    }
    add_names(names, text.substr(end));
    return names;
}

}  // namespace

std::string in_lower_case(std::string text) {
    std::ranges::transform(text, text.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

Isa isa_in(const std::string& architecture) {
    Isa isa;
    for (const std::string& name : all_names_in(in_lower_case(architecture))) {
        const int vlen = vlen_named(name);
        isa.least_vlen = std::max(isa.least_vlen, vlen);
        if (vlen == 0 && !is_among(name, without_instructions)) isa.extensions.insert(name);
    }
    return isa;
}

Isa parse_isa(const std::string& text) {
    const std::string lower = in_lower_case(text);
    const bool is_plain = std::ranges::all_of(
        lower, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
    if (!is_plain || !std::ranges::includes(all_names_in(lower), all_names_in("rv64imafdcv"))) {
        throw InputError(fmt::format(
            "the ISA '{}' must include rv64gcv, as rv64gcv_zba_zvfh and rva23u64 do", text));
    }
    const Isa isa = isa_in(text);
    for (const std::string& name : isa.extensions) {
        for (const auto& [names, cause] : conflicts) {
            if (!is_among(name, names)) continue;
            throw InputError(fmt::format("the ISA '{}' cannot have both rv64gcv and {}, which {}",
                                         text, name, cause));
        }
    }
    return isa;
}

bool is_known_extension(const std::string& name) {
    return is_among(name, with_instructions) ||
           std::ranges::any_of(vendors,
                               [&](const char* vendor) { return name.starts_with(vendor); });
}

}  // namespace benchrvv

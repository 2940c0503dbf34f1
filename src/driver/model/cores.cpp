#include "driver/model/cores.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/core.h>

#include "driver/error.hpp"

namespace benchrvv {
namespace {

struct KnownCore {
    std::string_view name;
    int vlen;
};

// The first is the default.
constexpr std::array known_cores{KnownCore{"spacemit-x60", 256}, KnownCore{"sifive-p670", 128},
                                 KnownCore{"sifive-x280", 512}, KnownCore{"sifive-x390", 1024}};

std::string known_names() {
    std::string names;
    for (const KnownCore& core : known_cores) {
        names += fmt::format("{}{} ({})", names.empty() ? "" : ", ", core.name, core.vlen);
    }
    return names;
}

Core core_of(const KnownCore& known) {
    return {std::string(known.name), known.vlen};
}

std::vector<Core> named_cores(const Options& options) {
    std::vector<Core> cores;
    for (const std::string& name : options.cpus) {
        const auto* known = std::ranges::find(known_cores, name, &KnownCore::name);
        if (known != known_cores.end()) {
            cores.push_back(core_of(*known));
        } else if (options.vlens.empty()) {
            throw InputError(fmt::format("--cpu={} needs a --vlen. Cores with a known VLEN: {}",
                                         name, known_names()));
        } else {
            for (const int vlen : options.vlens) cores.push_back({name, vlen});
        }
    }
    return cores;
}

}  // namespace

std::vector<Core> chosen_cores(const Options& options) {
    if (options.cpus.empty() && options.vlens.empty()) return {core_of(known_cores.front())};
    std::vector<Core> cores = named_cores(options);
    for (const int vlen : options.vlens) {
        const auto* known = std::ranges::find(known_cores, vlen, &KnownCore::vlen);
        if (options.cpus.empty() && known != known_cores.end()) cores.push_back(core_of(*known));
        if (std::ranges::find(cores, vlen, &Core::vlen) == cores.end()) {
            throw InputError(fmt::format(
                "--vlen={} fits no core of --cpu. Each of these is modelled at its own VLEN: {}",
                vlen, known_names()));
        }
    }
    return cores;
}

}  // namespace benchrvv

#include "driver/model/cores.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/process/isa.hpp"

namespace benchrvv {
namespace {

namespace fs = std::filesystem;

constexpr int default_vlen = 256;

/// What stands for a VLEN when no core is named.
struct DefaultCores {
    int vlen;
    std::string_view measured;
    std::string_view llvm;
};

constexpr auto default_cores =
    std::to_array<DefaultCores>({{128, "xuantie-c908", "sifive-p670"},
                                 {256, "spacemit-x60", "spacemit-x60"},
                                 {512, "sifive-x280", "sifive-x280"},
                                 {1024, "spacemit-a100", "sifive-x390"}});

class Catalogue {
public:
    Catalogue(const Options& options, const fs::path& shipped) : options_(options) {
        for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(shipped), {})) {
            files_.push_back(std::make_shared<MeasuredCore>(read_core_file(file)));
        }
    }

    [[nodiscard]] Core default_for(int vlen) const {
        const auto* cores = std::ranges::find(default_cores, vlen, &DefaultCores::vlen);
        Core core{.name = std::string(wants_llvm() ? cores->llvm : cores->measured), .vlen = vlen};
        if (const File file = find(core.name)) {
            core.own_extensions = file->extensions;
            if (!wants_llvm()) core.measured = file;
        }
        return core;
    }

    /// One for each `--vlen` if the core's own is unknown.
    [[nodiscard]] std::vector<Core> named(const std::string& argument) const {
        const std::string name = in_lower_case(argument);
        if (const auto file = find(name)) return {core_of(file, file->name)};
        if (argument.find_first_of("/.") != std::string::npos || fs::is_regular_file(argument)) {
            return {core_of(std::make_shared<MeasuredCore>(read_core_file(argument)), argument)};
        }
        if (options_.mode != Mode::model || options_.model == ModelSource::measured) {
            throw InputError(fmt::format(
                "--cpu={} is no core file, and none of {}. Other cores are for --mode=M with "
                "llvm-mca; --vlen and --isa emulate any",
                argument, names()));
        }
        const auto* known = std::ranges::find(default_cores, name, &DefaultCores::llvm);
        if (known != default_cores.end()) return {{name, known->vlen, name}};
        if (options_.vlens.empty()) {
            throw InputError(fmt::format("--cpu={} needs a --vlen. Cores with a known VLEN: {}",
                                         argument, names()));
        }
        std::vector<Core> cores;
        cores.reserve(options_.vlens.size());
        for (const int vlen : options_.vlens) cores.push_back({name, vlen, name});
        return cores;
    }

    [[nodiscard]] std::string names() const {
        std::vector<std::string> entries;
        for (const auto& file : files_) {
            std::vector words = file->aliases;
            words.push_back(fmt::format("VLEN {}", file->vlen));
            entries.push_back(fmt::format("{} ({})", file->name, fmt::join(words, ", ")));
        }
        return fmt::format("{}", fmt::join(entries, ", "));
    }

private:
    using File = std::shared_ptr<const MeasuredCore>;

    [[nodiscard]] bool wants_llvm() const { return options_.model == ModelSource::llvm; }

    [[nodiscard]] File find(std::string_view name) const {
        const auto found = std::ranges::find_if(files_, [&](const File& file) {
            return file->name == name || std::ranges::count(file->aliases, name) > 0;
        });
        return found == files_.end() ? nullptr : *found;
    }

    [[nodiscard]] Core core_of(const File& file, const std::string& argument) const {
        return {.name = file->name,
                .vlen = file->vlen,
                .argument = argument,
                .extensions = file->extensions,
                .traps_on_misaligned_elements = file->traps_on_misaligned_elements,
                .own_extensions = file->extensions,
                .measured = wants_llvm() ? nullptr : file};
    }

    const Options& options_;
    std::vector<File> files_;
};

std::vector<Core> named_cores(const Options& options, const Catalogue& catalogue) {
    std::vector<Core> cores;
    for (const std::string& argument : options.cpus) {
        for (const Core& core : catalogue.named(argument)) {
            const auto twin = std::ranges::find_if(cores, [&](const Core& other) {
                return other.name == core.name && other.vlen == core.vlen;
            });
            if (twin == cores.end()) {
                cores.push_back(core);
            } else if (twin->argument != core.argument) {
                throw InputError(fmt::format("--cpu: {} and {} are both named {}: rename one",
                                             twin->argument, core.argument, core.name));
            }
        }
    }
    for (const int vlen : options.vlens) {
        if (std::ranges::find(cores, vlen, &Core::vlen) == cores.end()) {
            throw InputError(fmt::format("--vlen={} fits no core of --cpu. Each has its own: {}",
                                         vlen, catalogue.names()));
        }
    }
    return cores;
}

InputError too_short(const Options& options, const Isa& isa, const Core& core) {
    const std::string cause = !core.argument.empty()  ? core.name + " has"
                              : options.vlens.empty() ? "QEMU emulates at most"
                                                      : "--vlen asks for";
    return InputError{fmt::format("--isa={} means a VLEN of at least {}, and {} {}", options.isa,
                                  isa.least_vlen, cause, core.vlen)};
}

}  // namespace

std::vector<Core> chosen_cores(const Options& options, const fs::path& shipped) {
    const Isa isa = options.isa.empty() ? Isa{} : parse_isa(options.isa);
    std::vector<Core> cores;
    if (!options.cpus.empty()) {
        cores = named_cores(options, Catalogue(options, shipped));
    } else {
        std::optional<Catalogue> catalogue;
        if (options.mode == Mode::model) catalogue.emplace(options, shipped);
        const int fitting = std::clamp(isa.least_vlen, default_vlen, default_cores.back().vlen);
        for (const int vlen : options.vlens.empty() ? std::vector{fitting} : options.vlens) {
            cores.push_back(catalogue ? catalogue->default_for(vlen) : Core{.vlen = vlen});
        }
    }
    for (Core& core : cores) {
        if (core.vlen < isa.least_vlen) throw too_short(options, isa, core);
        if (!options.isa.empty()) core.extensions = isa.extensions;
    }
    return cores;
}

}  // namespace benchrvv

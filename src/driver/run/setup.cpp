#include "driver/run/setup.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/message.hpp"
#include "driver/model/log_probe.hpp"
#include "driver/process/cpus.hpp"
#include "driver/process/isa.hpp"
#include "driver/process/machine.hpp"
#include "driver/source/variants.hpp"

namespace benchrvv {
namespace {

namespace fs = std::filesystem;

constexpr std::array emulated_vlens{128, 256, 512, 1024};
constexpr int default_patience = 10;

fs::path shipped_programs() {
    return installation_root() / BENCHRVV_BACKEND_DIRECTORY;
}

fs::path shipped_cores() {
    return installation_root() / BENCHRVV_CORES_DIRECTORY;
}

fs::path find_backend(const std::string& name) {
    const fs::path shipped = shipped_programs();
    if (name.find('/') == std::string::npos && fs::is_regular_file(shipped / name)) {
        return shipped / name;
    }
    if (fs::is_regular_file(name)) return fs::absolute(name);
    if (name == "onednn") {
        throw InputError(
            "the onednn backend was not built: it needs an installed riscv64 oneDNN, as "
            "docs/backends.md explains");
    }
    std::set<std::string> names;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(shipped, ignored)) {
        if (entry.is_regular_file()) names.insert(entry.path().filename());
    }
    throw InputError(fmt::format("no backend '{}': give the path of a program, or one of: {}", name,
                                 fmt::join(names, ", ")));
}

/// Only trying tells: `isolcpus` keeps a CPU out of the inherited mask, but open to those who ask.
void require_available(const std::vector<int>& cpus) {
    const std::vector<int> inherited = allowed_cpus();
    for (const int cpu : cpus) {
        const bool granted = allow_only({&cpu, 1}) && allowed_cpus() == std::vector{cpu};
        allow_only(inherited);
        if (granted) continue;
        throw InputError(fmt::format("--pin: this process may not run on CPU {}", cpu));
    }
}

void note_unchecked(Setup& setup, const std::string& what) {
    if (std::ranges::count(setup.checks_off, what) == 0) setup.checks_off.push_back(what);
}

Extensions without(Extensions extensions, const Extensions& others) {
    std::erase_if(extensions, [&](const std::string& name) { return others.contains(name); });
    return extensions;
}

/// With just the extensions that the user chose.
EmulatedCpu limited_cpu(Setup& setup, Emulator& emulator, const Extensions& wanted) {
    const EmulatedCpu cpu = emulator.limited_to(wanted);
    if (!wanted.contains("zvfh") && cpu.extensions.contains("zvfh")) {
        note_unchecked(setup, "a CPU without zvfh (needs QEMU 8)");
    }
    const Extensions lacking = without(wanted, cpu.extensions);
    if (!lacking.empty() && !setup.options.isa.empty()) {
        throw InputError(
            fmt::format("--isa: {} cannot emulate {}", emulator.program, fmt::join(lacking, ", ")));
    }
    return cpu;
}

EmulatedCpu cpu_for(Setup& setup, Emulator& emulator, const Target& target) {
    const Core& core = target.core;
    const Extensions declared = declared_extensions(target.launch.program);
    Extensions wanted = core.extensions.value_or(declared);
    // A backend may look for these while it runs. The default core of mode M has none of them.
    if (!core.extensions && !setup.cost_model) wanted.insert({"zfbfmin", "zvfbfmin", "zvfbfwma"});
    EmulatedCpu cpu = core.extensions ? limited_cpu(setup, emulator, wanted)
                                      : EmulatedCpu{.extensions = emulator.available(wanted)};
    cpu.vlen = core.vlen;
    cpu.poisons_lanes = true;

    Extensions lacking = without(declared, cpu.extensions);
    std::erase_if(lacking, [&](const std::string& name) { return !wanted.contains(name); });
    if (!lacking.empty()) {
        note_unchecked(setup, fmt::format("instructions of {}, which {} declares",
                                          fmt::join(lacking, ", "), target.backend));
    }
    return cpu;
}

/// Starts to probe each kind of log that the run will read. It goes on beside the rest of the
/// setup.
void start_log_probes(Setup& setup, const Emulator& emulator) {
    const Mode mode = setup.options.mode;
    const bool checks_alignment =
        (mode == Mode::check || mode == Mode::check_and_time || mode == Mode::model) &&
        std::ranges::any_of(setup.cores, &Core::traps_on_misaligned_elements);
    const auto start = [&](void (*probe)(const Emulator&)) {
        setup.log_probes.push_back(std::async(std::launch::async, probe, emulator));
    };
    if (checks_alignment || setup.cost_model) start(require_readable_trace);
    if (!checks_alignment) return;
    start(require_readable_registers);
    if (!emulator.can_log_vectors()) {
        note_unchecked(setup, "misaligned indices of indexed loads and stores (needs QEMU 8.1)");
    }
}

void add_targets(Setup& setup, Target target) {
    target.launch.cpus = setup.options.pinned_cpus;
    target.launch.debug = setup.options.gdb;
    if (!needs_emulator(target.launch.program)) {
        if (setup.cost_model || !setup.options.cpus.empty() || !setup.options.isa.empty()) {
            throw InputError(
                fmt::format("--mode=M, --cpu and --isa need riscv64 code in an emulator, and the "
                            "backend {} runs directly; on "
                            "a RISC-V machine, set {} to a qemu-riscv64",
                            target.backend, emulator_variable));
        }
        setup.targets.push_back(target);
        return;
    }
    if (!setup.emulator) {
        setup.emulator = Emulator::find(shipped_programs() / "emulator/qemu-riscv64");
        setup.checks_off = setup.emulator->shortcomings();
        start_log_probes(setup, *setup.emulator);
    }
    target.launch.fragile_emulator = setup.emulator->is_fragile();
    const int least_vlen = declared_vlen(target.launch.program);
    for (Core core : setup.cores) {
        if (core.name.empty() && setup.options.vlens.empty()) {
            core.vlen = std::clamp(least_vlen, core.vlen, emulated_vlens.back());
        }
        // Not an error, since a backend may choose its code by the VLEN that it finds.
        if (core.vlen < least_vlen) {
            tell("benchrvv: warning: {} was compiled for a VLEN of at least {}, and runs at {}",
                 target.backend, least_vlen, core.vlen);
        }
        target.core = core;
        target.vlen = core.vlen;
        target.launch.limited = core.extensions.has_value();
        target.emulated_cpu = cpu_for(setup, *setup.emulator, target);
        target.launch = setup.launch_on(target, target.emulated_cpu);
        setup.targets.push_back(target);
    }
}

void add_built_targets(Setup& setup, const CaseCursor& cases) {
    Options& options = setup.options;
    const auto [variants, macros_off] =
        source::build_variants(options.source, cases, shipped_programs() / "call");
    setup.macros_off = macros_off;
    // Emulated time, a model's core and a debugger each want one VLEN.
    const bool wants_one = is_timed(options.mode) || options.mode == Mode::model || options.gdb;
    if (options.standard_sweep && options.vlens.empty() && options.cpus.empty() && !wants_one &&
        needs_emulator(variants.front().program)) {
        const int least =
            std::max(declared_vlen(variants.front().program), isa_in(options.isa).least_vlen);
        std::ranges::copy_if(emulated_vlens, std::back_inserter(options.vlens),
                             [&](int vlen) { return vlen >= least; });
        setup.cores = chosen_cores(options, shipped_cores());
    }
    const std::ptrdiff_t named_backends = std::ssize(options.backends);
    for (const auto& [name, program, words] : variants) {
        add_targets(setup,
                    {.backend = name, .launch = {.program = program}, .source_words = words});
        options.backends.insert(options.backends.end() - named_backends, name);
    }
}

}  // namespace

Launch Setup::launch_on(const Target& target, const EmulatedCpu& cpu) const {
    Launch launch = target.launch;
    if (emulator) launch.emulator = {emulator->program, "-cpu", emulator->cpu(cpu)};
    launch.extensions = cpu.extensions;
    return launch;
}

fs::path installation_root() {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path();
}

Setup make_setup(const Suite& request, const std::vector<std::string>& command) {
    const Options& options = request.options;
    Setup setup{options, command};
    if (options.mode == Mode::list) return setup;
    require_available(options.pinned_cpus);
    setup.cores = chosen_cores(options, shipped_cores());
    if (options.mode == Mode::model) {
        if (options.threads != 1) throw InputError("--mode=M models one core: leave out --threads");
        setup.cost_model.emplace(setup.cores, options.verbosity > 0);
    }
    if (!options.source.files.empty()) add_built_targets(setup, request.cases());
    for (const std::string& backend : options.backends) {
        add_targets(setup, {.backend = backend, .launch = {.program = find_backend(backend)}});
    }
    for (const auto& probe : std::exchange(setup.log_probes, {})) probe.get();
    // Emulated time is not worth waiting for.
    const bool emulated = setup.emulator || !emulator_of_this_machine().empty();
    if (!options.patience && !emulated) setup.options.patience = default_patience;
    return setup;
}

std::string_view mode_name(Mode mode) {
    constexpr std::array names{"C", "P", "CP", "M", "A", "L", "I", "R", "B"};
    return names.at(static_cast<std::size_t>(mode));
}

}  // namespace benchrvv

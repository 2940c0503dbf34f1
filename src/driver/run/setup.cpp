#include "driver/run/setup.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/message.hpp"
#include "driver/model/log_probe.hpp"
#include "driver/process/cpus.hpp"
#include "driver/process/isa.hpp"
#include "driver/process/machine.hpp"
#include "driver/run/built_targets.hpp"
#include "driver/run/own_reference.hpp"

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

Extensions without(Extensions extensions, const Extensions& others) {
    std::erase_if(extensions, [&](const std::string& name) { return others.contains(name); });
    return extensions;
}

/// Where kernels are timed or modelled, so is the user's reference, to show what they gain.
std::optional<Target> reference_among(const std::vector<Target>& built, const Options& options) {
    const auto first = std::ranges::find(built, "", &Target::error);
    const bool measures = is_timed(options.mode) || options.mode == Mode::model;
    if (!measures || options.gdb || options.source.custom.reference.empty() ||
        first == built.end() || first->is_former)
        return {};
    Target reference = *first;
    reference.backend = "reference";
    reference.launch.runs_reference = true;
    return reference;
}

void aim_sweeps(Plan& plan, const std::vector<std::vector<Target>>& built) {
    for (Suite& suite : plan.suites) {
        if (!suite.has_sweep) continue;
        for (const Target& target : built[suite.number]) suite.thresholds.add(target.thresholds);
        suite.count_cases();
    }
    plan.number_cases();
}

/// A list is of use even while a kernel does not build.
void aim_listed_sweeps(Plan& plan) {
    if (std::ranges::none_of(plan.suites, &Suite::has_sweep)) return;
    try {
        Setups unused;
        aim_sweeps(plan, build_targets(plan, shipped_programs() / "call", unused));
    } catch (const InputError& error) {
        tell("benchrvv: warning: the list lacks the sizes that come from the kernel's code: {}",
             error.what());
    }
}

/// Sets up one suite after the other. They share the emulator, which is asked each thing once.
class SetupMaker {
public:
    explicit SetupMaker(std::vector<std::string>& checks_off) : checks_off_(&checks_off) {}

    Setup make(const Suite& suite, const std::vector<Target>& built,
               const std::vector<std::string>& command) {
        Setup setup{&suite, suite.options, command};
        Options& options = setup.options;
        choose_sweep_vlens(options, built);
        setup.deals_long_cases = options.vlens != suite.options.vlens;
        setup.cores = chosen_cores(options, shipped_cores());
        if (options.mode == Mode::model) setup.cost_model = cost_model_for(setup);
        const std::vector<std::string> named = std::exchange(options.backends, {});
        for (const Target& target : built) add_targets(setup, target);
        if (const std::optional<Target> reference = reference_among(built, options))
            add_targets(setup, *reference);
        for (const std::string& backend : named) {
            Target target{.backend = backend, .launch = {.program = find_backend(backend)}};
            target.source_words = suite.origin_words;
            if (!suite.name.empty()) target.source_words.push_back("--backend=" + backend);
            add_targets(setup, target);
        }
        // Emulated time is not worth waiting for.
        const bool emulated = setup.emulator || !emulator_of_this_machine().empty();
        if (!options.patience && !emulated) options.patience = default_patience;
        return setup;
    }

    /// Throws if one of the emulator's logs cannot be read.
    void await_log_probes() {
        for (auto& [probe, done] : log_probes_) done.get();
    }

private:
    using Probe = void (*)(const Emulator&);

    void note_unchecked(const std::string& what) {
        if (std::ranges::count(*checks_off_, what) == 0) checks_off_->push_back(what);
    }

    /// The sweep runs at every VLEN, but emulated time, a model's core and a debugger each
    /// want one.
    static void choose_sweep_vlens(Options& options, const std::vector<Target>& built) {
        const auto first = std::ranges::find(built, "", &Target::error);
        const bool wants_one = is_timed(options.mode) || options.mode == Mode::model || options.gdb;
        if (!options.standard_sweep || !options.vlens.empty() || !options.cpus.empty() ||
            wants_one || first == built.end() || !needs_emulator(first->launch.program)) {
            return;
        }
        const int least =
            std::max(declared_vlen(first->launch.program), isa_in(options.isa).least_vlen);
        std::ranges::copy_if(emulated_vlens, std::back_inserter(options.vlens),
                             [&](int vlen) { return vlen >= least; });
    }

    const CostModel& cost_model_for(const Setup& setup) {
        if (setup.options.threads != 1)
            throw InputError("--mode=M models one core: leave out --threads");
        std::vector<std::string> names;
        std::ranges::transform(setup.cores, std::back_inserter(names), &Core::name);
        return cost_models_.try_emplace(names, setup.cores, setup.options.verbosity > 0)
            .first->second;
    }

    /// With just the extensions that the user chose.
    EmulatedCpu limited_cpu(const Setup& setup, Emulator& emulator, const Extensions& wanted) {
        const EmulatedCpu cpu = emulator.limited_to(wanted);
        if (!wanted.contains("zvfh") && cpu.extensions.contains("zvfh")) {
            note_unchecked("a CPU without zvfh (needs QEMU 8)");
        }
        const Extensions lacking = without(wanted, cpu.extensions);
        if (!lacking.empty() && !setup.options.isa.empty()) {
            throw InputError(fmt::format("--isa: {} cannot emulate {}", emulator.program,
                                         fmt::join(lacking, ", ")));
        }
        return cpu;
    }

    EmulatedCpu cpu_for(const Setup& setup, Emulator& emulator, const Target& target,
                        const Extensions& declared) {
        const Core& core = target.core;
        Extensions wanted = core.extensions.value_or(declared);
        // A backend may look for these while it runs. The default core of mode M has none of them.
        if (!core.extensions && !setup.cost_model)
            wanted.insert({"zfbfmin", "zvfbfmin", "zvfbfwma"});
        EmulatedCpu cpu = core.extensions ? limited_cpu(setup, emulator, wanted)
                                          : EmulatedCpu{.extensions = emulator.available(wanted)};
        cpu.vlen = core.vlen;
        cpu.poisons_lanes = true;

        Extensions lacking = without(declared, cpu.extensions);
        std::erase_if(lacking, [&](const std::string& name) { return !wanted.contains(name); });
        if (!lacking.empty()) {
            note_unchecked(fmt::format("instructions of {}, which {} declares",
                                       fmt::join(lacking, ", "), target.backend));
        }
        return cpu;
    }

    /// Starts to probe each kind of log that the suite will read. That goes on beside the rest of
    /// the setup.
    void start_log_probes(const Setup& setup, const Emulator& emulator) {
        const Mode mode = setup.options.mode;
        const bool checks_alignment =
            (mode == Mode::check || mode == Mode::check_and_time || mode == Mode::model) &&
            std::ranges::any_of(setup.cores, &Core::traps_on_misaligned_elements);
        const auto start = [&](Probe probe) {
            if (!log_probes_.contains(probe))
                log_probes_[probe] = std::async(std::launch::async, probe, emulator);
        };
        if (checks_alignment || setup.cost_model) start(require_readable_trace);
        if (!checks_alignment) return;
        start(require_readable_registers);
        if (!emulator.can_log_vectors()) {
            note_unchecked("misaligned indices of indexed loads and stores (needs QEMU 8.1)");
        }
    }

    Emulator& emulator() {
        if (emulator_) return *emulator_;
        Emulator& found =
            emulator_.emplace(Emulator::find(shipped_programs() / "emulator/qemu-riscv64"));
        for (const std::string& check : found.shortcomings()) note_unchecked(check);
        return found;
    }

    void add_targets(Setup& setup, Target target) {
        Options& options = setup.options;
        if (!target.is_former) options.backends.push_back(target.backend);
        target.launch.cpus = options.pinned_cpus;
        target.launch.debug = options.gdb && !target.is_former;
        if (target.error.empty() && needs_emulator(target.launch.program))
            return add_emulated_targets(setup, target);
        if (target.error.empty() &&
            (setup.cost_model || !options.cpus.empty() || !options.isa.empty())) {
            throw InputError(
                fmt::format("--mode=M, --cpu and --isa need riscv64 code in an emulator, and the "
                            "backend {} runs directly; on "
                            "a RISC-V machine, set {} to a qemu-riscv64",
                            target.backend, emulator_variable));
        }
        setup.targets.push_back(target);
    }

    void add_emulated_targets(Setup& setup, Target target) {
        start_log_probes(setup, emulator());
        target.launch.fragile_emulator = emulator().is_fragile();
        const int least_vlen = declared_vlen(target.launch.program);
        const Extensions declared = declared_extensions(target.launch.program);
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
            target.emulated_cpu = cpu_for(setup, emulator(), target, declared);
            setup.emulator = emulator();
            target.launch = setup.launch_on(target, target.emulated_cpu);
            setup.targets.push_back(target);
        }
    }

    std::vector<std::string>* checks_off_;
    std::optional<Emulator> emulator_;
    std::map<Probe, std::future<void>> log_probes_;
    /// By the names of their cores.
    std::map<std::vector<std::string>, CostModel> cost_models_;
};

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

Setups make_setups(Plan& plan, const std::vector<std::string>& command) {
    Setups setups;
    if (plan.options.mode == Mode::list) {
        if (!plan.options.save_programs.empty())
            throw InputError("--mode=L builds nothing for --save-programs to save; use --mode=I");
        aim_listed_sweeps(plan);
        for (const Suite& suite : plan.suites)
            setups.of_suites.push_back({&suite, suite.options, command});
        return setups;
    }
    require_available(plan.options.pinned_cpus);
    // A mistake in these should not wait for the compiler.
    for (const Suite& suite : plan.suites) chosen_cores(suite.options, shipped_cores());
    const auto built = build_targets(plan, shipped_programs() / "call", setups);
    aim_sweeps(plan, built);
    SetupMaker maker(setups.checks_off);
    std::int64_t comparisons = 0;
    for (std::size_t index = 0; index < plan.suites.size(); ++index) {
        const Setup& setup =
            setups.of_suites.emplace_back(maker.make(plan.suites[index], built[index], command));
        comparisons +=
            setup.suite->case_count * std::ranges::count_if(setup.targets, &Target::is_former);
    }
    for (Setup& setup : setups.of_suites) setup.comparisons = comparisons;
    refuse_own_references(setups);
    maker.await_log_probes();
    return setups;
}

std::string_view mode_name(Mode mode) {
    constexpr std::array names{"C", "P", "CP", "M", "A", "L", "I", "R", "B"};
    return names.at(static_cast<std::size_t>(mode));
}

}  // namespace benchrvv

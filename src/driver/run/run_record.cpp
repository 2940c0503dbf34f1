#include "driver/run/run_record.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/process/cpus.hpp"
#include "driver/process/machine.hpp"
#include "driver/process/system_files.hpp"
#include "driver/run/commit.hpp"
#include "driver/shell.hpp"

namespace benchrvv {
namespace {

// fmt 10's chrono.h does not compile with clang 22.
std::string time_now() {
    const std::time_t now = std::time(nullptr);
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%FT%TZ", std::gmtime(&now));
    return text.data();
}

results::Fields describe_machine(const Setup& setup, std::span<const protocol::Hello> hellos) {
    results::Fields machine;
    const auto add = [&](const char* name, const std::string& value) {
        if (!value.empty() && results::field(machine, name).empty())
            machine.emplace_back(name, value);
    };
    utsname system{};
    uname(&system);
    // A chip can have several kinds of core, as the SpacemiT K3 has.
    std::set<std::string> cores;
    for (const protocol::Hello& hello : hellos) cores.insert(core_name(hello.cpu));
    const int cpu = hellos.empty() ? 0 : hellos.front().cpu;
    add("host_cpu", hellos.empty() ? core_name(cpu) : fmt::to_string(fmt::join(cores, " and ")));
    add("cores", std::to_string(allowed_cpus().size()));
    add("kernel", system.release);
    add("architecture", system.machine);
    add("governor",
        first_line_of(fmt::format("/sys/devices/system/cpu/cpu{}/cpufreq/scaling_governor", cpu)));
    if (!hellos.empty()) {
        const Target& first = *std::ranges::find(setup.targets, "", &Target::error);
        add("isa", first.emulated() ? first.launch.emulator.at(2) : cpu_field(cpu, "isa"));
        if (hellos.front().vlen != 0) add("vlen", std::to_string(hellos.front().vlen));
        add("compiler", hellos.front().compiler.str());
        if (is_timed(setup.options.mode) && !first.emulated())
            add("counters", hellos.front().counters.str());
    }
    if (setup.emulator) add("emulator", setup.emulator->description);
    add("emulator", emulator_of_this_machine());
    // People who track their own kernels want the commit of those.
    const char* const their_commit = std::getenv("BENCHRVV_COMMIT");
    add("commit", their_commit != nullptr ? their_commit : build_commit());
    return machine;
}

}  // namespace

results::Run describe_settings(const Options& options) {
    results::Run run{
        .mode = std::string(mode_name(options.mode)),
        .seed = options.seed,
        .tolerance = std::string(tolerance_names.at(static_cast<std::size_t>(options.tolerance))),
        .threads = options.threads,
        .offset = options.offset,
        .cold_cache = options.cold_cache,
        .timeout = options.timeout,
        .check_reference_implementation = options.check_reference_implementation,
        .strict = options.strict,
        .pinned_cpus = options.pinned_cpus};
    if (options.points != Options().points) run.points = options.points;
    return run;
}

results::Run describe_run(const Plan& plan, const Setups& setups, const Setup& first,
                          std::span<const protocol::Hello> hellos) {
    results::Run run = describe_settings(plan.options);
    run.version = BENCHRVV_VERSION;
    run.command = shell_line(first.command);
    run.started = time_now();
    run.machine = describe_machine(first, hellos);
    run.checks_off = setups.checks_off;
    run.macros_off = setups.macros_off;
    run.project = plan.project;
    run.against = setups.against;
    run.total_cases = plan.case_count();
    std::set<std::pair<int, std::string>> emulated;
    for (const Setup& setup : setups.of_suites) {
        for (const Target& target : setup.targets) {
            if (target.is_former) continue;
            if (!target.call.empty()) run.builds[target.backend] = target.source_words;
            if (target.emulated()) emulated.emplace(target.vlen, target.core.name);
        }
    }
    for (const auto& [vlen, cpu] : emulated) {
        if (run.vlens.empty() || run.vlens.back() != vlen) run.vlens.push_back(vlen);
        if (!cpu.empty()) run.cpus.push_back(cpu);
    }
    return run;
}

}  // namespace benchrvv

#include "driver/run/alignment_check.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "driver/check/fill.hpp"
#include "driver/model/alignment.hpp"
#include "driver/process/source_lines.hpp"
#include "driver/run/calls.hpp"
#include "driver/run/checking.hpp"

namespace benchrvv {
namespace {

// The kernel has ended its checked calls in time, and a log of every access can make it this much
// slower.
constexpr double slowdown = 100;

/// The addresses that QEMU is to set aside for the backend. Within these it lays out every run
/// alike, so that libraries and generated code are where the log of an earlier run had them.
std::int64_t address_space_for(const Problem& problem) {
    constexpr std::int64_t gibibyte = std::int64_t{1} << 30;
    std::int64_t bytes = 0;
    for (const Argument argument : problem.arguments()) bytes += problem.tensors[argument].bytes();
    return (8 + 4 * bytes / gibibyte) * gibibyte;
}

/// Calls the kernel in a new emulator, with each set of data that its check had, and with its
/// buffers all one element past a page boundary, aligned differently, and all on a boundary.
void call_logged(const Job& job, const Trial& trial, const std::vector<std::string>& arguments,
                 const std::function<bool()>& is_settled) {
    const Problem& problem = job.test_case.problem;
    Launch launch = trial.result.target->launch;
    launch.debug = false;
    launch.emulator.insert(launch.emulator.end(), arguments.begin(), arguments.end());
    launch.emulator.insert(launch.emulator.end(),
                           {"-R", std::to_string(address_space_for(problem))});
    Backend backend(launch, job.memory);
    backend.set_timeout(slowdown * trial.backend.timeout());
    backend.prepare(problem);

    const std::optional<std::int64_t> offset = job.options.offset;
    const std::array stagings{Staging{.offset = offset.value_or(1)},
                              Staging{.offset = offset, .position = Position::staggered},
                              Staging{.offset = offset, .position = Position::at_start}};
    const int variants = data_variants(problem, data_for_checking(job.options));
    for (int call = 0; call < std::max<int>(variants, stagings.size()) && !is_settled(); ++call) {
        if (call < variants) fill_for_checking(job, call);
        job.memory.stage(stagings.at(call % stagings.size()));
        backend.call();
    }
}

}  // namespace

void check_alignment(const Job& job, const Setup& setup) {
    if (!setup.emulator) return;
    const Emulator& emulator = *setup.emulator;
    for (const Trial& trial : job.trials) {
        const Core& core = trial.result.target->core;
        if (!core.traps_on_misaligned_elements) continue;
        trial.attempt([&] {
            const std::optional<MisalignedAccess> fault = first_misaligned_access(
                emulator, std::bind_front(call_logged, std::cref(job), std::cref(trial)));
            if (!fault) return;
            throw Failure(FailureKind::misaligned_access,
                          fmt::format("{}, and {} traps on a vector element that is not aligned",
                                      fault->description, core.name))
                .at(innermost_line(trial.result.target->launch.program, {fault->place}));
        });
    }
}

}  // namespace benchrvv

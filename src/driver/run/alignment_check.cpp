#include "driver/run/alignment_check.hpp"

#include <memory>

#include <fmt/format.h>

#include "driver/check/fill.hpp"
#include "driver/model/alignment.hpp"
#include "driver/model/bound.hpp"
#include "driver/model/log_parser.hpp"
#include "driver/run/calls.hpp"

namespace benchrvv {
namespace {

// Each wide access costs a kilobyte of log.
constexpr std::int64_t max_logged_work = 1 << 14;
constexpr double slowdown = 10;

/// Calls the kernel in a new emulator, once with its buffers as in the first checked call, and once
/// with each one element past a page boundary. False if the backend refuses the problem.
bool call_logged(const Job& job, const Trial& trial, const Case& part,
                 const std::vector<std::string>& arguments) {
    Launch launch = trial.result.target->launch;
    launch.debug = false;
    launch.emulator.insert(launch.emulator.end(), arguments.begin(), arguments.end());
    Backend backend(launch, job.memory);
    backend.set_timeout(slowdown * trial.backend.timeout());
    if (backend.prepare(part.problem).outcome == protocol::Outcome::unsupported) return false;
    fill_inputs(part, data_for_checking(job.options), job.options.seed,
                job.memory.reserve(part.problem));
    for (const auto offset : {job.options.offset, std::optional(job.options.offset.value_or(1))}) {
        job.memory.stage({.offset = offset});
        backend.call();
    }
    return true;
}

/// False if the backend refuses the problem.
bool require_aligned(const Job& job, const Emulator& emulator, const Trial& trial,
                     const Case& part) {
    LogParser parser([](const CallTrace&) {});
    EmulatorLog code([&](std::string_view line) { parser.read_line(line); });
    if (!call_logged(job, trial, part, code.emulator_arguments("in_asm"))) return false;
    code.catch_up();

    AlignmentWatch watch;
    for (const Code* piece : parser.pieces()) watch.watch(*piece);
    if (watch.addresses().empty()) return true;
    EmulatorLog registers([&](std::string_view line) { watch.read_line(line); });
    auto arguments = registers.emulator_arguments(AlignmentWatch::log_items, watch.addresses());
    arguments.push_back(emulator.one_instruction_option());
    call_logged(job, trial, part, arguments);
    registers.catch_up();
    if (!watch.fault()) return true;
    throw Failure(FailureKind::misaligned_access,
                  fmt::format("{}, and {} traps on a vector element that is not aligned",
                              *watch.fault(), trial.result.target->core.name));
}

}  // namespace

void check_alignment(const Job& job, const Setup& setup) {
    if (!setup.emulator) return;
    const Emulator& emulator = *setup.emulator;
    for (const Trial& trial : job.trials) {
        if (!trial.result.target->core.traps_on_misaligned_elements) continue;
        trial.attempt([&] {
            const auto part = std::make_unique<Case>(job.test_case);
            part->problem = bounded_problem(part->problem, max_logged_work);
            if (!require_aligned(job, emulator, trial, *part)) {
                require_aligned(job, emulator, trial, job.test_case);
            }
        });
    }
}

}  // namespace benchrvv

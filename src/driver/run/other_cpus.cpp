#include "driver/run/other_cpus.hpp"

#include <algorithm>
#include <memory>

#include "driver/families/rules.hpp"
#include "driver/run/own_arrays.hpp"
#include "driver/run/verdicts.hpp"

namespace benchrvv {
namespace {

constexpr std::int64_t work_of_part = 1 << 14;
// A smaller case costs little more than its part would.
constexpr std::int64_t least_work_to_spare = 8 * work_of_part;
// Beyond this, kernels often switch to loops over blocks, which no part would reach.
constexpr std::int64_t most_work_to_spare = 1 << 21;
// More than the longest strip, of bytes at LMUL 8 and VLEN 1024.
constexpr std::int64_t shortest_run = 1025;

/// Cuts the outer dimensions down to odd sizes. The runs that a kernel loops over stay longer than
/// a strip, and a run that was no whole number of strips does not become one.
Problem ragged_part(Problem problem) {
    const Rules& rules = rules_of(problem);
    const Tensor leader = leading_tensor_of(problem);
    for (const int dimension : leader.storage_order()) {
        const bool is_run = std::ranges::any_of(problem.arguments(), [&](Argument argument) {
            const Tensor& tensor = problem.tensors[argument];
            return tensor.elements() == leading_tensor_of(problem).elements() &&
                   tensor.strides[dimension] == 1;
        });
        const std::int64_t fitting = work_of_part / (rules.work(problem) / leader.sizes[dimension]);
        const std::int64_t size = std::max(fitting, is_run ? shortest_run : 3) | 1;
        if (size < leader.sizes[dimension]) problem = rules.cropped(problem, dimension, size);
    }
    return problem;
}

bool part_passes(const Job& job, const Trial& trial, CpuKind cpu, const Case& part) {
    try {
        if (!prepare_on(trial, cpu, part.problem)) return false;
        fill_inputs(part, data_for_checking(job.options), job.options.seed,
                    job.memory.reserve(part.problem));
        const std::vector<CheckedCall> calls = calls_for(part.problem, job.options);
        const CheckedCall& first = *std::ranges::find(calls, cpu, &CheckedCall::cpu);
        // An overrun could wreck that backend, and cost a whole time limit.
        check_own_arrays({part, job.options, job.memory, job.trials}, trial.backend, calls.front());
        job.memory.stage(first.staging);
        trial.on(cpu)->call(first.entry);
        return !fault_in(Verdicts(job, part.problem).judge(first.staging));
    } catch (const Failure&) {
        // The case itself decides, so that a failure always speaks of the user's shape.
        return false;
    }
}

}  // namespace

std::optional<Launch> launch_on_other(const Setup& setup, const Target& target, CpuKind cpu) {
    if (!target.emulated() || !setup.emulator) return {};
    if (cpu == CpuKind::even_split && !setup.emulator->can_split_evenly()) return {};
    EmulatedCpu emulated = target.emulated_cpu;
    emulated.splits_evenly = cpu == CpuKind::even_split;
    emulated.poisons_lanes = cpu != CpuKind::undisturbed;
    Launch launch = setup.launch_on(target, emulated);
    launch.debug = false;
    return launch;
}

Trial with_needed_cpus(const Job& job, Trial trial) {
    const std::int64_t work = work_of(job.test_case.problem);
    if (work <= least_work_to_spare || work > most_work_to_spare) return trial;
    const auto part = std::make_unique<Case>(job.test_case);
    part->problem = ragged_part(part->problem);
    if (2 * work_of(part->problem) > work) return trial;
    for (std::size_t index = 0; index < other_cpus.size(); ++index) {
        Backend*& other = trial.others.at(index);
        if (other != nullptr && part_passes(job, trial, other_cpus.at(index), *part))
            other = nullptr;
    }
    return trial;
}

bool prepare_on(const Trial& trial, CpuKind cpu, const Problem& problem) {
    trial.on(cpu)->set_timeout(trial.backend.timeout());
    return trial.on(cpu)->prepare(problem).outcome == protocol::Outcome::done;
}

void offer_to_debugger(const Job& job, const Backend& failed, const CheckedCall& call) {
    if (!job.options.gdb) return;
    Launch launch = failed.launch();
    launch.debug = true;
    Backend backend(launch, job.memory);
    try {
        backend.prepare(job.test_case.problem);
        job.memory.stage(call.staging);
        backend.call(call.entry);
    } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): the verdict stands already.
    }
}

}  // namespace benchrvv

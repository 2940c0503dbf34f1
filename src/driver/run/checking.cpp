#include "driver/run/checking.hpp"

#include <algorithm>

#include "driver/run/calls.hpp"
#include "driver/run/verdicts.hpp"

namespace benchrvv {
namespace {

/// For the modes that do not compare.
void call_guarded(const Job& job, const Trial& trial, bool other_poison = false) {
    // A custom kernel may leave some of the poison in its outputs.
    job.memory.stage({.offset = job.options.offset,
                      .other_poison = other_poison && !job.test_case.problem.custom});
    const double nanoseconds = trial.backend.call();
    if (!other_poison)
        trial.result.time = results::single_time(nanoseconds, trial.backend.is_emulated());
    job.memory.inspect();
}

}  // namespace

void fill_for_checking(const Job& job, int variant) {
    fill_inputs(job.test_case, data_for_checking(job.options), job.options.seed,
                job.memory.reserve(job.test_case.problem), variant);
}

void keep_outputs(const Job& job, Result& result) {
    const Problem& problem = job.test_case.problem;
    if (std::ranges::all_of(job.test_case.values, &InlineValues::from_file)) return;
    result.outputs.clear();
    for (const Argument argument : problem.arguments()) {
        if (!problem.writes(argument)) continue;
        result.outputs.emplace_back(problem.name(argument),
                                    read_values(problem, argument, job.memory.outputs()[argument]));
    }
}

void require_right_outputs(const Job& job, const Problem& problem, const Staging& staging,
                           Result& result) {
    Verdicts(job, problem).require_right(staging, result);
}

void run_kernels(const Job& job) {
    fill_for_checking(job);
    for (const Trial& trial : job.trials) {
        trial.attempt([&] {
            call_guarded(job, trial);
            keep_outputs(job, trial.result);
        });
    }
}

void repeat_kernels(const Job& job) {
    fill_for_checking(job);
    for (const Trial& trial : job.trials) {
        trial.attempt([&] {
            call_guarded(job, trial);
            const std::size_t first = job.memory.fingerprint();
            call_guarded(job, trial, true);
            if (job.memory.fingerprint() != first) {
                throw Failure(FailureKind::not_reproducible,
                              "two calls on the same data gave different bits");
            }
        });
    }
}

}  // namespace benchrvv

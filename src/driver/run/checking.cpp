#include "driver/run/checking.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/core.h>

#include "driver/data/fill.hpp"

namespace benchrvv {
namespace {

// Up to this size a second call costs little beside the round trip of the first.
constexpr std::int64_t max_elements_called_twice = 512;
constexpr int verbosity_of_every_mismatch = 10;

void fill_for_checking(const Job& job) {
    const bool tame = job.options.tolerance == Tolerance::benchdnn;
    fill_inputs(job.test_case, tame ? DataKind::tame : DataKind::hunting, job.options.seed,
                job.memory.reserve(job.test_case.problem));
}

/// The first round ends each buffer at a guard, where most strays happen; the second starts it at
/// one.
std::vector<Staging> rounds_for(const Job& job) {
    std::vector<Staging> rounds{{.offset = job.options.offset}};
    if (job.test_case.problem.elements() <= max_elements_called_twice && !job.options.gdb) {
        rounds.push_back({.offset = job.options.offset.value_or(0), .second_round = true});
    }
    return rounds;
}

void call_guarded(const Job& job, const Trial& trial, const Staging& staging) {
    job.memory.stage(staging);
    const double nanoseconds = trial.backend.call();
    if (!staging.second_round) trial.result.timing = {.nanoseconds = {nanoseconds}};
    job.memory.inspect();
}

void keep_outputs(const Job& job, Result& result) {
    const Problem& problem = job.test_case.problem;
    if (std::ranges::all_of(job.test_case.values, &InlineValues::from_file)) return;
    result.outputs.clear();
    for (const Argument argument : problem.arguments()) {
        if (!problem.writes(argument)) continue;
        result.outputs.emplace_back(argument,
                                    read_values(problem, argument, job.memory.outputs()[argument]));
    }
}

void require_right(const Comparison& check) {
    if (check.mismatches > 0 && check.unwritten == check.mismatches) {
        throw Failure(
            FailureKind::unwritten_output,
            fmt::format("{} of {} values were never written", check.unwritten, check.compared));
    }
    if (check.mismatches > 0) {
        throw Failure(FailureKind::wrong_value,
                      fmt::format("{} of {} values are wrong", check.mismatches, check.compared));
    }
    if (check.dirty_padding > 0) {
        throw Failure(FailureKind::dirty_padding,
                      fmt::format("{} elements of padding are not zero", check.dirty_padding));
    }
}

Comparison compare(const Job& job, const Staging& staging) {
    CompareSettings settings{job.options.tolerance, staging.poison()};
    if (job.options.verbosity >= verbosity_of_every_mismatch) {
        settings.mismatches_to_keep = std::numeric_limits<std::size_t>::max();
    }
    return compare_outputs(job.test_case.problem, job.memory.inputs(), job.memory.outputs(),
                           settings);
}

}  // namespace

void check_kernels(const Job& job) {
    fill_for_checking(job);
    const std::vector<Staging> rounds = rounds_for(job);
    const bool single_call = rounds.size() * job.trials.size() == 1;
    // Most calls give the very bytes of an earlier one, and the reference need not run again.
    std::map<std::size_t, Comparison> verdicts;
    for (const Trial& trial : job.trials) {
        for (const Staging& staging : rounds) {
            trial.attempt([&] {
                call_guarded(job, trial, staging);
                keep_outputs(job, trial.result);
                const auto [verdict, is_new] =
                    verdicts.try_emplace(single_call ? 0 : job.memory.fingerprint());
                if (is_new) verdict->second = compare(job, staging);
                require_right(trial.result.check.emplace(verdict->second));
            });
        }
    }
}

void run_kernels(const Job& job) {
    fill_for_checking(job);
    for (const Trial& trial : job.trials) {
        trial.attempt([&] {
            call_guarded(job, trial, {.offset = job.options.offset});
            keep_outputs(job, trial.result);
        });
    }
}

void repeat_kernels(const Job& job) {
    fill_for_checking(job);
    for (const Trial& trial : job.trials) {
        trial.attempt([&] {
            call_guarded(job, trial, {.offset = job.options.offset});
            const std::size_t first = job.memory.fingerprint();
            call_guarded(job, trial, {.offset = job.options.offset, .second_round = true});
            if (job.memory.fingerprint() != first) {
                throw Failure(FailureKind::not_reproducible,
                              "two calls on the same data gave different bits");
            }
        });
    }
}

}  // namespace benchrvv

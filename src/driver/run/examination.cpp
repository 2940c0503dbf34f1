#include "driver/run/examination.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "driver/run/calls.hpp"
#include "driver/run/checking.hpp"
#include "driver/run/evidence.hpp"
#include "driver/run/findings.hpp"
#include "driver/run/other_cpus.hpp"
#include "driver/run/own_arrays.hpp"
#include "driver/run/stray_writes.hpp"
#include "driver/run/verdicts.hpp"

namespace benchrvv {
namespace {

// Several of the scheduler's time slices: on a busy machine, threads meet only when one is cut off.
constexpr double nanoseconds_to_race = 40e6;
constexpr int most_calls_to_race = 64;

/// One kernel under examination.
struct Candidate {
    Trial trial;
    Findings findings;
    /// The CPUs on which the kernel has been prepared.
    std::set<CpuKind> prepared{CpuKind::main};
    /// The time of its calls so far.
    double nanoseconds = 0;
};

/// Makes the calls of one case. Each set of data is filled once for all kernels.
class Examination {
public:
    Examination(const Job& job, Depth depth)
        : job_(job), depth_(depth), verdicts_(job, job.test_case.problem), evidence_(job) {}

    void examine(Candidate& candidate, const CheckedCall& call) {
        load_data(call.variant);
        try {
            if (!prepare(candidate, call.cpu)) return;
            const Check& check = call_and_judge(candidate, call);
            const std::optional<Failure> fault = candidate.findings.add(call, check, verdicts_);
            if (!fault) return;
            if (fault->kind() != FailureKind::wrong_value || depth_ == Depth::first_failure)
                throw Failure(*fault);
            if (!candidate.findings.has_wrong_values())
                candidate.findings.keep_wrong_values(noted(*fault, candidate, call), call);
        } catch (const Failure& failure) {
            throw noted(failure, candidate, call);
        }
    }

private:
    void load_data(int variant) {
        if (std::exchange(variant_, variant) == variant) return;
        fill_for_checking(job_, variant);
        verdicts_ = Verdicts(job_, job_.test_case.problem);
    }

    /// Whether the kernel can be called on that CPU.
    bool prepare(Candidate& candidate, CpuKind cpu) const {
        if (candidate.prepared.contains(cpu)) return true;
        if (!prepare_on(candidate.trial, cpu, job_.test_case.problem)) return false;
        candidate.prepared.insert(cpu);
        return true;
    }

    const Check& call_and_judge(Candidate& candidate, const CheckedCall& call) {
        Backend& backend = *candidate.trial.on(call.cpu);
        const auto make_call = [&](const Staging& staging) {
            job_.memory.stage(staging);
            return backend.call(call.entry);
        };
        if (call.is_first()) evidence_.start_dump(variant_);
        check_own_arrays(job_, backend, call);
        const double nanoseconds = make_call(call.staging);
        candidate.nanoseconds += nanoseconds;
        if (call.is_first()) {
            candidate.trial.result.time = results::single_time(nanoseconds, backend.is_emulated());
            evidence_.keep(variant_, candidate.trial.result);
        }
        return verdicts_.judge(call.staging, make_call);
    }

    /// Says which call it was, and lets the evidence show that call.
    Failure noted(const Failure& failure, const Candidate& candidate, const CheckedCall& call) {
        evidence_.note_failure(variant_);
        if (!call.is_first() && !failure.ended_backend())
            evidence_.keep(variant_, candidate.trial.result);
        if (call.cpu != CpuKind::main) offer_to_debugger(job_, *candidate.trial.on(call.cpu), call);
        const Backend* const copy = candidate.trial.on(call.cpu)->fenced_copy();
        if (copy != nullptr && copy->has_overrun_array()) offer_to_debugger(job_, *copy, call);
        std::string line;
        if (depth_ == Depth::errors && !failure.ended_backend())
            line = line_of_stray_write(job_, *candidate.trial.on(call.cpu), call, failure.kind());
        std::string reason = failure.at(line).what() + call.circumstances();
        if (!candidate.findings.has_wrong_values()) reason += call.cause_of_lone_failure();
        return {failure.kind(), reason, failure.ended_backend()};
    }

    const Job& job_;
    Depth depth_;
    /// The set of data that is in memory, and the verdicts on it.
    int variant_ = -1;
    Verdicts verdicts_;
    Evidence evidence_;
};

/// Repeats a call until the kernel's threads have had time to get in each other's way.
void let_threads_race(Examination& examination, Candidate& candidate, const CheckedCall& call) {
    // How many calls that takes is chance, so the record does not count them.
    const std::optional<Check> check = candidate.trial.result.check;
    for (int made = 0; made < most_calls_to_race && !candidate.findings.has_wrong_values() &&
                       candidate.nanoseconds < nanoseconds_to_race;
         ++made) {
        examination.examine(candidate, call);
    }
    if (!candidate.findings.has_wrong_values()) candidate.trial.result.check = check;
}

}  // namespace

void examine(const Job& job, Depth depth) {
    const std::vector<CheckedCall> calls = calls_for(job.test_case.problem, job.options);
    std::vector<Candidate> candidates;
    for (const Trial& trial : job.trials) {
        candidates.push_back({with_needed_cpus(job, trial), Findings(job, trial.result, depth)});
    }

    Examination examination(job, depth);
    for (const CheckedCall& call : calls) {
        for (Candidate& candidate : candidates) {
            if (candidate.trial.on(call.cpu) == nullptr) continue;
            candidate.trial.attempt([&] { examination.examine(candidate, call); });
        }
    }
    if (can_race(job.test_case.problem)) {
        const CheckedCall& last_on_main =
            *std::ranges::find(calls.rbegin(), calls.rend(), CpuKind::main, &CheckedCall::cpu);
        for (Candidate& candidate : candidates) {
            candidate.trial.attempt(
                [&] { let_threads_race(examination, candidate, last_on_main); });
        }
    }
    for (Candidate& candidate : candidates) candidate.findings.conclude(candidate.trial);
}

}  // namespace benchrvv

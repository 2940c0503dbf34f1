#include "driver/run/examination.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "driver/debug/dump.hpp"
#include "driver/run/calls.hpp"
#include "driver/run/checking.hpp"
#include "driver/run/other_cpus.hpp"
#include "driver/run/verdicts.hpp"
#include "driver/shell.hpp"

namespace benchrvv {
namespace {

// Several of the scheduler's time slices: on a busy machine, threads meet only when one is cut off.
constexpr double nanoseconds_to_race = 40e6;

/// Empty when the run has one target.
std::string dump_label(const Job& job, const Target& target) {
    const Options& options = job.options;
    if (options.backends.size() == 1 && options.vlens.size() <= 1 && options.mode != Mode::model)
        return "";
    const auto position =
        std::ranges::find(options.backends, target.backend) - options.backends.begin();
    // A path or a C call would make a poor file name.
    const bool is_plain = std::ranges::all_of(target.backend, [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
    });
    return fmt::format("{}-{}", is_plain ? target.backend : fmt::format("backend{}", position + 1),
                       target.vlen);
}

/// A passing record speaks for all calls, each of which had the same number of elements.
void add_to(std::optional<Check>& total, const Check& check) {
    if (!total) {
        total = check;
        return;
    }
    ++total->calls;
    total->max_ulp = std::max(total->max_ulp, check.max_ulp);
    // The first call's count stands, unless it alone would make the case seem to prove little.
    if (2 * total->unspecified > total->compared)
        total->unspecified = std::min(total->unspecified, check.unspecified);
    total->constant_output = total->constant_output && check.constant_output;
}

class Examination {
public:
    Examination(const Job& job, Depth depth)
        : job_(job),
          depth_(depth),
          calls_(calls_for(job.test_case.problem, job.options)),
          verdicts_(job, job.test_case.problem) {
        for (const Trial& trial : job.trials) candidates_.push_back({with_needed_cpus(job, trial)});
    }

    void run() {
        for (const CheckedCall& call : calls_) {
            for (Candidate& candidate : candidates_) {
                if (candidate.trial.on(call.cpu) == nullptr) continue;
                candidate.trial.attempt([&] { examine(candidate, call); });
            }
        }
        for (Candidate& candidate : candidates_) {
            if (can_race(job_.test_case.problem))
                candidate.trial.attempt([&] { let_threads_race(candidate); });
        }
        for (const Candidate& candidate : candidates_) {
            Result& result = candidate.trial.result;
            if (result.check) result.need.keep(job_.test_case.contract, result.check->our_bounds);
            if (!candidate.wrong_values) {
                if (measures_every_call() && result.passed() && result.check)
                    candidate.errors.report_largest(*result.check);
                continue;
            }
            candidate.trial.attempt([&] {
                if (depth_ == Depth::errors) result.explain_wrong_values(all_errors(candidate));
                throw Failure(*candidate.wrong_values);
            });
        }
    }

private:
    struct Candidate {
        Trial trial;
        /// The CPUs on which the kernel has been prepared.
        std::set<CpuKind> prepared{CpuKind::main};
        /// Wrong values do not end the calls, since a later one may show a graver fault.
        std::optional<Failure> wrong_values;
        Errors errors;
        double nanoseconds = 0;
    };

    /// Under a bound that is not in ulp, a pass must report the error that it bounds.
    [[nodiscard]] bool measures_every_call() const {
        const Acceptance& acceptance = job_.test_case.contract.acceptance;
        const bool is_fast = job_.test_case.problem.precision == Tier::fast;
        return depth_ == Depth::errors && (acceptance.absolute || acceptance.relative || is_fast);
    }

    void load_data(int variant) {
        if (std::exchange(variant_, variant) == variant) return;
        fill_for_checking(job_, variant);
        verdicts_ = Verdicts(job_, job_.test_case.problem);
    }

    void let_threads_race(Candidate& candidate) {
        // How many calls that takes is chance, so the record does not count them.
        const std::optional<Check> check = candidate.trial.result.check;
        const CheckedCall& last_on_main =
            *std::ranges::find(calls_.rbegin(), calls_.rend(), CpuKind::main, &CheckedCall::cpu);
        constexpr int most_calls = 64;
        for (int made = 0; made < most_calls && !candidate.wrong_values &&
                           candidate.nanoseconds < nanoseconds_to_race;
             ++made) {
            examine(candidate, last_on_main);
        }
        if (!candidate.wrong_values) candidate.trial.result.check = check;
    }

    /// A kernel that passes is checked on ordinary data too where it is timed or traced, and the
    /// advice must hold there as well.
    Errors all_errors(const Candidate& candidate) {
        Errors errors = candidate.errors;
        const Mode mode = job_.options.mode;
        if ((mode != Mode::check_and_time && mode != Mode::model) || job_.options.gdb)
            return errors;
        const Problem& problem = job_.test_case.problem;
        const Staging staging{.offset = job_.options.offset};
        for (const int variant : {0, 1}) {
            fill_inputs(job_.test_case, DataKind::ordinary, job_.options.seed,
                        job_.memory.reserve(problem), variant);
            job_.memory.stage(staging);
            candidate.trial.backend.call();
            errors.add(Errors::of(problem, job_.memory.inputs(), job_.memory.outputs(),
                                  settings_for(job_, staging)));
        }
        return errors;
    }

    void examine(Candidate& candidate, const CheckedCall& call) {
        load_data(call.variant);
        try {
            const std::optional<Failure> fault = call_and_judge(candidate, call);
            if (!fault && measures_every_call())
                candidate.errors.add(verdicts_.errors(call.staging));
            if (!fault) return;
            if (fault->kind() != FailureKind::wrong_value || depth_ == Depth::first_failure)
                throw Failure(*fault);
            if (depth_ == Depth::errors) candidate.errors.add(verdicts_.errors(call.staging));
            if (candidate.wrong_values) return;
            // Lanes that a kernel should not have read are no matter of accuracy.
            if (call.cpu == CpuKind::undisturbed) candidate.errors.need.rule_out();
            candidate.wrong_values = noted(*fault, candidate, call);
        } catch (const Failure& failure) {
            throw noted(failure, candidate, call);
        }
    }

    std::optional<Failure> call_and_judge(Candidate& candidate, const CheckedCall& call) {
        Result& result = candidate.trial.result;
        Backend& backend = *candidate.trial.on(call.cpu);
        if (!candidate.prepared.contains(call.cpu)) {
            if (!prepare_on(candidate.trial, call.cpu, job_.test_case.problem)) return {};
            candidate.prepared.insert(call.cpu);
        }
        const auto make_call = [&](const Staging& staging) {
            job_.memory.stage(staging);
            return backend.call(call.entry);
        };
        const bool is_first = call.number == 1 && call.cpu == CpuKind::main;
        if (is_first) start_dump();
        const double nanoseconds = make_call(call.staging);
        candidate.nanoseconds += nanoseconds;
        if (is_first) {
            result.time = results::single_time(nanoseconds, backend.is_emulated());
            keep_evidence(result);
        }

        const Check& check = verdicts_.judge(call.staging, make_call);
        std::optional<Failure> fault = fault_in(check);
        if (fault && (!candidate.wrong_values || fault->kind() != FailureKind::wrong_value)) {
            result.check = check;
        } else if (!candidate.wrong_values) {
            add_to(result.check, check);
        }
        return fault;
    }

    /// Says which call it was, and lets the dump and the record's outputs show that call.
    Failure noted(const Failure& failure, const Candidate& candidate, const CheckedCall& call) {
        const bool is_first_failure = !std::exchange(has_failed_, true);
        if (is_first_failure) start_dump();
        const bool is_first_call = call.circumstances().empty();
        if (!is_first_call && !failure.ended_backend()) keep_evidence(candidate.trial.result);
        if (call.cpu != CpuKind::main) offer_to_debugger(job_, candidate.trial, call);
        std::string reason = failure.what() + call.circumstances();
        if (!candidate.wrong_values) reason += call.cause_of_lone_failure();
        return {failure.kind(), reason, failure.ended_backend()};
    }

    void start_dump() {
        if (job_.options.dump_directory.empty() || dumped_variant_ == variant_) return;
        dumped_variant_ = variant_;
        dump_.emplace(job_.options.dump_directory, job_.test_case, shell_line(job_.test_case.words),
                      job_.memory.inputs());
    }

    void keep_evidence(Result& result) const {
        keep_outputs(job_, result);
        if (dump_ && dumped_variant_ == variant_) {
            dump_->add_actual(job_.memory.outputs(), dump_label(job_, *result.target));
        }
    }

    const Job& job_;
    Depth depth_;
    std::vector<CheckedCall> calls_;
    std::vector<Candidate> candidates_;
    /// The set of data that is in memory, and the verdicts on it.
    int variant_ = -1;
    Verdicts verdicts_;
    std::optional<Dump> dump_;
    int dumped_variant_ = -1;
    bool has_failed_ = false;
};

}  // namespace

void examine(const Job& job, Depth depth) {
    Examination(job, depth).run();
}

}  // namespace benchrvv

#include "driver/run/bench.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "driver/check/range.hpp"
#include "driver/debug/shrink.hpp"
#include "driver/error.hpp"
#include "driver/families/rules.hpp"
#include "driver/process/cpus.hpp"
#include "driver/run/alignment_check.hpp"
#include "driver/run/calls.hpp"
#include "driver/run/checking.hpp"
#include "driver/run/examination.hpp"
#include "driver/run/modelling.hpp"
#include "driver/run/other_cpus.hpp"
#include "driver/run/records.hpp"
#include "driver/run/repro.hpp"
#include "driver/run/sweeping.hpp"
#include "driver/sweep/lengths.hpp"

namespace benchrvv {
namespace {

// Strides can make a tensor span far more addresses than it uses, but not more than exist.
constexpr std::int64_t max_span_bytes = std::int64_t{1} << 37;

std::string describe_size(std::int64_t bytes) {
    const double mebibytes = static_cast<double>(bytes) / (1 << 20);
    return mebibytes < 1024 ? fmt::format("{:.0f} MiB", mebibytes)
                            : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

/// Generous for the slowest emulated kernel, and still short for a hang in a small case.
double default_timeout(const Problem& problem) {
    const auto elements = static_cast<double>(
        std::max(work_of(problem), problem.tensors[problem.main_output()].padded_elements()));
    return 10 + 10e-6 * elements * (1 + problem.post_op_count);
}

/// benchdnn puts `--impl` and the name of oneDNN's code into its repro lines.
bool names_onednn_code(const std::string& name) {
    return name.starts_with("jit") || name.starts_with("ref") || name.ends_with(":any") ||
           name.starts_with("RISCV64");
}

bool filters_out(const ImplementationFilter& filter, const Result& result) {
    const bool named = std::ranges::any_of(filter.names, [&](const std::string& name) {
        const bool for_another_backend =
            !filter.skip && !names_onednn_code(result.implementation) && names_onednn_code(name);
        return for_another_backend || result.implementation.find(name) != std::string::npos;
    });
    return !filter.names.empty() && named == filter.skip;
}

void require_suitable(const Target& target, const protocol::Hello& hello, const Options& options) {
    if (!hello.computes && options.mode != Mode::model && !is_timed(options.mode)) {
        throw InputError(fmt::format(
            "the backend {} computes nothing to check: use it with --mode=P or M", target.backend));
    }
    const auto differs = [&](int vlen) { return vlen != hello.vlen; };
    if (!target.emulated() && std::ranges::any_of(options.vlens, differs)) {
        throw InputError(fmt::format(
            "--vlen cannot change a real CPU: the backend {} runs directly, {}", target.backend,
            hello.vlen == 0 ? "without RVV" : fmt::format("at VLEN {}", hello.vlen)));
    }
}

// A problem with no elements may still have billions of empty rows. Walking through them, or
// keeping a mean for each, would show nothing that a few do not.
constexpr std::int64_t longest_empty_side = 64;

bool is_empty(const Problem& problem) {
    return problem.elements() == 0 && work_of(problem) == 0;
}

Problem with_few_rows(Problem problem) {
    for (int dimension = 0; dimension < leading_tensor_of(problem).rank; ++dimension)
        problem = rules_of(problem).cropped(problem, dimension, longest_empty_side);
    return problem;
}

/// A long case of a sweep is there for the counts and the buffers that it overflows, and would show
/// the same at every VLEN. So those cases are dealt out. The longest go to the shortest VLEN, where
/// they take the most strips.
bool sits_out(const Setup& setup, const Target& target, const Case& test_case) {
    if (!setup.deals_long_cases || !test_case.is_swept || !target.emulated()) return false;
    const std::int64_t work = work_of(test_case.problem);
    if (work <= sweep::long_length) return false;
    const std::vector<int>& vlens = setup.options.vlens;
    const int turn =
        work >= 8 * sweep::long_length ? 0 : Random(0, test_case.identity).below(vlens.size());
    return target.vlen != vlens[turn];
}

/// The trials of one revision whose outputs mean something.
std::vector<Trial> checkable(std::span<const Trial> trials, bool are_former) {
    std::vector<Trial> chosen;
    for (const Trial& trial : trials) {
        if (trial.result.target->is_former != are_former) continue;
        if (trial.result.passed() && trial.backend.start().computes) chosen.push_back(trial);
    }
    return chosen;
}

}  // namespace

int job_count(const Options& options) {
    // Cases that are timed must have the machine to themselves.
    if (is_timed(options.mode) || options.gdb || options.mode == Mode::list) return 1;
    return options.jobs > 0 ? options.jobs : static_cast<int>(allowed_cpus().size());
}

Bench::Bench(const Setup& setup, MemoryBudget& budget)
    : setup_(&setup), budget_(&budget), diagnosis_(setup, memory_) {
    for (const Target& target : setup.targets) {
        backends_.emplace_back(target.launch, memory_, target.coverage.get());
        errors_.push_back(target.error);
        std::ranges::transform(other_cpus, others_.emplace_back().begin(), [&](CpuKind cpu) {
            const std::optional<Launch> launch = launch_on_other(setup, target, cpu);
            return launch ? &on_other_cpus_.emplace_back(*launch, memory_, target.coverage.get())
                          : nullptr;
        });
    }
}

std::vector<protocol::Hello> Bench::start() {
    std::vector<protocol::Hello> hellos;
    for (std::size_t index = 0; index < backends_.size(); ++index) {
        if (!errors_[index].empty()) continue;
        try {
            hellos.push_back(backends_[index].start());
        } catch (const InputError& error) {
            if (setup_->suite->name.empty() || setup_->targets[index].call.empty()) throw;
            errors_[index] = error.what();
            continue;
        }
        require_suitable(setup_->targets[index], hellos.back(), setup_->options);
    }
    if (setup_->options.mode == Mode::check_and_time && !hellos.empty() &&
        std::ranges::none_of(hellos, &protocol::Hello::computes)) {
        throw InputError("no backend computes anything to check: use --mode=P");
    }
    return hellos;
}

std::int64_t Bench::bytes_needed(const Problem& problem) const {
    std::int64_t bytes = TensorMemory::bytes_needed(problem, is_timed(setup_->options.mode));
    // The data and the tolerance of a custom case are made from several doubles for each element.
    for (const Argument argument : problem.arguments())
        bytes += problem.custom ? 64 * problem.tensors[argument].elements() : 0;
    return bytes + eviction_bytes(setup_->options);
}

std::string Bench::reason_to_skip(const Case& test_case) const {
    const std::int64_t bytes = bytes_needed(test_case.problem);
    if (test_case.index < setup_->options.start) return "Skip-start option hit";
    if (!test_case.skip_reason.empty()) return test_case.skip_reason;
    if (const auto& range = test_case.contract.range) {
        if (std::string obstacle = obstacle_to_range(test_case.problem, *range); !obstacle.empty())
            return obstacle;
    }
    if (setup_->options.check_memory && bytes > budget_->total()) {
        return fmt::format("Not enough RAM: the case needs {}, and {} are free",
                           describe_size(bytes), describe_size(budget_->total()));
    }
    for (const Argument argument : test_case.problem.arguments()) {
        const std::int64_t span = test_case.problem.tensors[argument].bytes();
        if (span <= max_span_bytes) continue;
        return fmt::format("Not enough RAM: {} spans {} of addresses",
                           test_case.problem.name(argument), describe_size(span));
    }
    return "";
}

Trial Bench::trial_on(std::size_t target, Result& result) {
    // Each hang takes seconds, and a sweep has hundreds of cases. But a known failure must not
    // keep the other cases from running.
    const bool ends_at_hang =
        setup_->options.standard_sweep && setup_->options.expected_failures.empty();
    const Target& of = setup_->targets[target];
    return {backends_[target], result, others_[target],
            ends_at_hang ? &has_hung_[{of.backend, of.is_former}] : nullptr};
}

std::int64_t Bench::claim_of(const Problem& problem, std::int64_t bytes) const {
    // Threads race only when they run at the same time, so a long threaded case keeps other cases
    // off its CPUs, by claiming their share of the memory.
    if (!can_race(problem)) return bytes;
    const std::int64_t cpus = std::ssize(allowed_cpus());
    return std::max(bytes, budget_->total() / cpus * std::min<std::int64_t>(problem.threads, cpus));
}

void Bench::prepare(const Case& test_case, const Trial& trial) const {
    const Options& options = setup_->options;
    Result& result = trial.result;
    result.vlen = trial.backend.start().vlen;
    trial.backend.set_timeout(options.timeout.value_or(default_timeout(test_case.problem)));
    const protocol::Reply reply = trial.backend.prepare(test_case.problem);
    if (reply.outcome == protocol::Outcome::unsupported) {
        return result.skip(reply.text.str().empty() ? "Case not supported" : reply.text.str());
    }
    result.implementation = reply.text.str();
    result.prepare_ns = reply.nanoseconds;
    if (options.verbosity > 0) result.plan = trial.backend.plan();
    const ImplementationFilter& filter =
        options.global_filter.names.empty() ? test_case.filter : options.global_filter;
    if (filters_out(filter, result)) return result.skip("Skip-impl option hit");
    if (options.check_reference_implementation &&
        result.implementation.find("ref") != std::string::npos) {
        throw Failure(FailureKind::reference_implementation,
                      "the backend chose its reference code, " + result.implementation);
    }
}

void Bench::perform(const Job& job) {
    const auto check = [&] {
        // Of another revision it only matters whether it passes.
        if (const std::vector<Trial> former = checkable(job.trials, true); !former.empty()) {
            Options quiet = job.options;
            quiet.dump_directory.clear();
            quiet.gdb = false;
            examine({job.test_case, quiet, job.memory, former}, Depth::first_failure);
        }
        const std::vector<Trial> trials = checkable(job.trials, false);
        if (trials.empty()) return;
        examine({job.test_case, job.options, job.memory, trials}, Depth::errors);
        for (const Trial& trial : trials) {
            if (trial.result.failed()) diagnosis_.explain(job, trial.result);
        }
        check_alignment({job.test_case, job.options, job.memory, trials}, *setup_);
    };
    switch (job.options.mode) {
        case Mode::check:
            return check();
        case Mode::accuracy:
            return sweep_kernels(job);
        case Mode::model:
            check();
            return model_kernels(job, *setup_);
        case Mode::check_and_time:
            check();
            [[fallthrough]];
        case Mode::time:
            return time_kernels(job, least_probes_);
        case Mode::run:
            return run_kernels(job);
        case Mode::bitwise:
            return repeat_kernels(job);
        case Mode::initialize:
        case Mode::list:
            return;
    }
}

void Bench::add_shrunk(const Case& test_case, const Trial& trial) {
    Options options = setup_->options;
    options.dump_directory.clear();
    // Only this backend's own call limits what may be simplified.
    std::erase_if(options.source.calls,
                  [&](const std::string& call) { return call != trial.result.target->call; });
    const auto fails_alike = [&](const Case& candidate) {
        Result result(*trial.result.target);
        const Trial probe{trial.backend, result, trial.others};
        for (const SharedCase& shared : complete(candidate, {&probe, 1})) {
            probe.attempt([&] { prepare(shared.test_case, probe); });
            if (result.passed())
                examine({shared.test_case, options, memory_, {&probe, 1}}, Depth::gravest_fault);
        }
        return result.failure == trial.result.failure;
    };
    const auto add_buffers = [&](const Case& candidate) {
        Result result(*trial.result.target);
        const Trial probe{trial.backend, result, trial.others};
        const std::deque<SharedCase> whole = complete(candidate, {&probe, 1});
        return whole.empty() ? std::nullopt : std::optional(whole.front().test_case);
    };
    const Case shrunk =
        shrink(test_case, options, data_for_checking(options), fails_alike, add_buffers);
    trial.result.shrunk = repro_line(*setup_, *trial.result.target, shrunk);
}

std::vector<Result> Bench::run(const Case& test_case) {
    if (test_case.skip_reason.empty() && is_empty(test_case.problem)) {
        const auto cut = std::make_unique<Case>(test_case);
        cut->problem = with_few_rows(test_case.problem);
        return run_as_it_is(*cut);
    }
    return run_as_it_is(test_case);
}

std::vector<Result> Bench::run_as_it_is(const Case& test_case) {
    const Options& options = setup_->options;
    if (options.mode == Mode::list) {
        std::vector<Result> listed(1);
        if (test_case.index < options.start) listed.front().skip("Skip-start option hit");
        return listed;
    }
    const std::string skip_reason = reason_to_skip(test_case);
    std::vector<Result> results(setup_->targets.begin(), setup_->targets.end());
    std::vector<Trial> trials;
    for (std::size_t index = 0; index < results.size(); ++index) {
        const Trial trial = trial_on(index, results[index]);
        if (sits_out(*setup_, setup_->targets[index], test_case)) trial.result.skip("");
        if (!skip_reason.empty()) trial.result.skip(skip_reason);
        if (const std::string& error = errors_[index]; !error.empty()) {
            // Once is enough to read the errors, whichever shard that case is in.
            test_case.index == setup_->suite->first_index
                ? trial.result.fail({FailureKind::build_failed, error})
                : trial.result.skip("the kernel could not be built");
        }
        if (trial.result.passed()) trials.push_back(trial);
    }
    if (test_case.problem.custom) {
        for (const SharedCase& shared : complete(test_case, trials)) {
            for (const Trial& trial : shared.trials)
                count_bytes(trial.result, shared.test_case.problem);
            run_trials(shared.test_case, shared.trials);
        }
        reference_.release();
    } else {
        run_trials(test_case, trials);
    }
    std::erase_if(results, [&](const Result& result) {
        return sits_out(*setup_, *result.target, test_case);
    });
    return results;
}

std::deque<SharedCase> Bench::complete(const Case& test_case, std::span<const Trial> trials) {
    if (!test_case.problem.custom) return {{test_case, {trials.begin(), trials.end()}}};
    for (const Trial& trial : trials)
        trial.backend.set_timeout(
            setup_->options.timeout.value_or(default_timeout(test_case.problem)));
    return complete_custom_case(test_case, trials, reference_,
                                [&](const Case& whole) { return reason_to_skip(whole); });
}

void Bench::run_trials(const Case& test_case, std::span<const Trial> candidates) {
    const Options& options = setup_->options;
    const std::int64_t bytes = bytes_needed(test_case.problem);
    std::vector<Trial> trials;
    for (const Trial& trial : candidates) {
        trial.attempt([&] { prepare(test_case, trial); });
        if (trial.result.passed()) trials.push_back(trial);
    }
    if (!trials.empty()) {
        const MemoryBudget::Loan loan = budget_->borrow(claim_of(test_case.problem, bytes));
        try {
            perform({test_case, options, memory_, trials});
        } catch (const NoRoom& lack) {
            for (const Trial& trial : trials) {
                if (trial.result.passed()) trial.result.skip(lack.what());
            }
        }
        memory_.release();
    }
    for (const Trial& trial : candidates) {
        if (!options.shrink || !trial.result.failed() || trial.result.target->is_former) continue;
        const MemoryBudget::Loan loan = budget_->borrow(bytes);
        add_shrunk(test_case, trial);
        memory_.release();
    }
}

}  // namespace benchrvv

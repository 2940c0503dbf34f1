#include "driver/run/advice.hpp"

#include <future>
#include <mutex>

#include "driver/grammar/contract_text.hpp"
#include "driver/run/bench.hpp"
#include "driver/run/records.hpp"

namespace benchrvv {
namespace {

/// A range may show that a narrower one is needed, but the user is waiting.
constexpr int most_ranges = 7;
/// A longer suite is not worth repeating for that.
constexpr std::int64_t most_cases_to_repeat = 2500;

bool has_wrong_values(const Result& result) {
    return result.failure == name_of(FailureKind::wrong_value) && !result.expected_failure;
}

Need need_of(const Result& result) {
    Need need = result.expected_failure ? Need() : result.need;
    if (result.failed() && !result.expected_failure && !has_wrong_values(result)) need.rule_out();
    return need;
}

/// The same run, but for some backends only, and with nothing that only explains a failure.
Setup for_further_tries(Setup setup, const std::function<bool(const Target&)>& is_wanted) {
    std::erase_if(setup.targets,
                  [&](const Target& target) { return target.is_former || !is_wanted(target); });
    Options& options = setup.options;
    setup.diagnoses = options.shrink = false;
    options.dump_directory.clear();
    options.verbosity = 0;
    options.max_milliseconds = 1;
    options.patience = 0;
    return setup;
}

Need need_within(const InputRange& range, const Setup& setup, const CaseCursor& cases) {
    Need need;
    std::mutex mutex;
    MemoryBudget budget;
    const auto work = [&] {
        Bench bench(setup, budget);
        std::unique_lock lock(mutex);
        while (std::optional<Case> next = cases()) {
            lock.unlock();
            next->contract.range = range;
            const std::vector<Result> results = complete_records(setup, *next, bench.run(*next));
            lock.lock();
            for (const Result& result : results) need.add(need_of(result));
        }
    };
    std::vector<std::future<void>> jobs(job_count(setup.options));
    for (auto& job : jobs) job = std::async(std::launch::async, work);
    for (auto& job : jobs) job.get();
    return need;
}

std::optional<UserContract> contract_with_range(Need need, const Setup& setup) {
    std::optional<InputRange> range;
    for (int tried = 0; tried < most_ranges; ++tried) {
        const std::optional<InputRange> narrower = need.range(tried);
        if (!narrower) break;
        range = narrower;
        need = need_within(*range, setup, setup.suite->cases());
    }
    const std::optional<Acceptance> acceptance = need.acceptance();
    if (!range || !acceptance) return {};
    return UserContract{*acceptance, range};
}

}  // namespace

void Advisor::add(const Result& result, bool is_of_sweep) {
    Kernel& kernel = kernels_[result.backend];
    kernel.need.add(need_of(result));
    kernel.has_wrong_values = kernel.has_wrong_values || has_wrong_values(result);
    if (!is_of_sweep || result.expected_failure || (!result.passed() && !result.failed())) return;
    const Fate fate = result.status == RecordStatus::timeout ? Fate::hung
                      : result.failed()                      ? Fate::failed
                                                             : Fate::passed;
    kernel.fates[result.index] = std::max(kernel.fates[result.index], fate);
}

std::vector<results::Onset> Advisor::onsets(const Setup& setup) const {
    std::vector<results::Onset> found;
    for (const auto& [name, kernel] : kernels_) {
        const auto has_passed = [](const auto& entry) { return entry.second == Fate::passed; };
        if (std::ranges::all_of(kernel.fates, has_passed)) continue;
        Setup own =
            for_further_tries(setup, [&](const Target& target) { return target.backend == name; });
        // A backend of ours that has failed beside the user's has no call, and so no named sizes.
        if (own.targets.empty() || own.targets.front().call.empty()) continue;
        if (const auto onset = find_onset(own, kernel.fates)) found.push_back(*onset);
    }
    return found;
}

std::optional<results::Advice> Advisor::advise(const Setup& setup, bool may_run) const {
    may_run = may_run && setup.suite->case_count <= most_cases_to_repeat;
    // One contract holds for all backends of a suite. It is cut to those that some contract can
    // pass.
    results::Advice advice{.kernel = setup.suite->name, .kernels = kernels_.size()};
    std::vector<std::string> hopeless;
    Need need;
    for (const auto& [name, kernel] : kernels_) {
        const bool can_pass = kernel.need.acceptance() || (may_run && kernel.need.range());
        can_pass ? need.add(kernel.need) : hopeless.push_back(name);
        if (kernel.has_wrong_values) (can_pass ? advice.passes : advice.beyond).push_back(name);
    }
    if (may_run) advice.onsets = onsets(setup);
    if (advice.passes.empty() && advice.beyond.empty() && advice.onsets.empty()) return {};
    if (advice.passes.empty()) return advice;

    std::optional<UserContract> contract;
    const auto has_hope = [&](const Target& target) {
        return std::ranges::count(hopeless, target.backend) == 0;
    };
    if (may_run) contract = contract_with_range(need, for_further_tries(setup, has_hope));
    if (const auto acceptance = need.acceptance(); acceptance && !contract)
        contract = {.acceptance = *acceptance};
    if (contract) {
        advice.options = cli::options_of(*contract);
    } else {
        advice.beyond.insert(advice.beyond.end(), advice.passes.begin(), advice.passes.end());
        advice.passes.clear();
    }
    return advice;
}

}  // namespace benchrvv

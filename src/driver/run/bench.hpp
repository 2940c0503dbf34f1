#pragma once

#include <deque>
#include <map>
#include <vector>

#include "driver/case.hpp"
#include "driver/process/backend.hpp"
#include "driver/run/custom_cases.hpp"
#include "driver/run/diagnosis.hpp"
#include "driver/run/memory_budget.hpp"
#include "driver/run/result.hpp"
#include "driver/run/setup.hpp"
#include "driver/run/timing.hpp"
#include "driver/run/trial.hpp"

namespace benchrvv {

/// How many threads may run cases at once.
int job_count(const Options& options);

/// What one thread needs to run cases: memory for their tensors, and a backend for each target.
class Bench {
public:
    Bench(const Setup& setup, MemoryBudget& budget);

    /// Starts every backend, and throws InputError if one does not suit the options.
    /// In a project, a kernel that does not start only fails its own cases, and gives no hello.
    std::vector<protocol::Hello> start();

    [[nodiscard]] const Setup& setup() const { return *setup_; }

    /// One result for each target, or a single one in mode L.
    std::vector<Result> run(const Case& test_case);

private:
    std::vector<Result> run_as_it_is(const Case& test_case);
    /// The same for some of the targets, once the case has all its tensors.
    void run_trials(const Case& test_case, std::span<const Trial> candidates);
    /// The case as it is, or for `--custom`, as the targets' programs complete it.
    std::deque<SharedCase> complete(const Case& test_case, std::span<const Trial> trials);
    [[nodiscard]] std::int64_t bytes_needed(const Problem& problem) const;
    [[nodiscard]] std::string reason_to_skip(const Case& test_case) const;
    void prepare(const Case& test_case, const Trial& trial) const;
    Trial trial_on(std::size_t target, Result& result);
    /// What the case must borrow of the memory budget.
    [[nodiscard]] std::int64_t claim_of(const Problem& problem, std::int64_t bytes) const;
    void perform(const Job& job);
    /// Adds the field `shrunk` to a trial that failed its check.
    void add_shrunk(const Case& test_case, const Trial& trial);

    const Setup* setup_;
    MemoryBudget* budget_;
    LeastProbes least_probes_;
    TensorMemory memory_;
    Diagnosis diagnosis_;
    UserReference reference_;
    std::deque<Backend> backends_;
    /// For each, why it cannot run; empty if it can.
    std::vector<std::string> errors_;
    /// By a kernel's name and whether it is another revision's, for all its VLENs together.
    std::map<std::pair<std::string, bool>, bool> has_hung_;
    /// Each starts when a check first needs it.
    std::deque<Backend> on_other_cpus_;
    /// Those of each target.
    std::vector<OtherBackends> others_;
};

}  // namespace benchrvv

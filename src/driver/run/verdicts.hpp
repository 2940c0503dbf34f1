// From what a call left in memory to a verdict.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>

#include "driver/run/trial.hpp"

namespace benchrvv {

/// Makes the last call once more, on memory that is staged in this way.
using CallAgain = std::function<void(const Staging&)>;

CompareSettings settings_for(const Job& job, const Staging& staging);

/// Judges the calls on one set of data. Most of them give the very bytes of an earlier one, and
/// then the reference need not run again.
class Verdicts {
public:
    /// `problem` is the one whose tensors lie in `job.memory`.
    Verdicts(const Job& job, const Problem& problem) : job_(&job), problem_(&problem) {}

    /// Throws a Failure for a stray write, and otherwise compares the outputs. An element that
    /// still holds the poison may have been computed so: `again` tells, and leaves the memory
    /// changed.
    const Check& judge(const Staging& staging, const CallAgain& again = {});

    /// Those of the call that was judged last.
    const Errors& errors(const Staging& staging);

    /// Judges, but throws any fault and then puts the comparison into the result.
    void require_right(const Staging& staging, Result& result, const CallAgain& again = {});

private:
    const Job* job_;
    const Problem* problem_;
    std::map<std::size_t, Check> by_fingerprint_;
    std::map<std::size_t, Errors> errors_;
    /// That of the outputs that were judged last.
    std::size_t fingerprint_ = 0;
};

/// The gravest fault that a comparison shows.
std::optional<Failure> fault_in(const Check& check);

}  // namespace benchrvv

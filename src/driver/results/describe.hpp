// Results in words, the same in every format.
#pragma once

#include <string>
#include <vector>

#include "driver/results/record.hpp"
#include "driver/results/record/run.hpp"
#include "driver/results/record/summary.hpp"

namespace benchrvv::results {

/// The inputs of a wrong element, its acceptable interval and its error.
std::string describe(const WrongValue& value);

/// A line for each of the record's first mismatches, with its tensor and coordinates.
std::string describe_mismatches(const Record& record);

/// The line that says which `--accept` would pass this one case, if there is one.
std::string describe_tightest_accept(const Record& record);

/// As in `case 3 failed (wrong_value)`, after the kernel's name if it has one.
std::string headline_of(const Record& record);

/// All that a terminal shows of a failure, without a last line end.
std::string describe_failure(const Record& record);

/// The record's reason on one line, and whether it is unchecked or an expected failure.
std::string reason_of(const Record& record);

/// As in `3 passed, 0 failed, 1 skipped`.
std::string describe_counts(const Summary& summary);

/// A line for each kernel that fails only from some size on, one for the contract that would pass,
/// and one for the kernels that none would.
std::vector<std::string> describe_advice(const Summary& summary);

/// A line for each reason why the run shows less than its count of passes suggests.
std::vector<std::string> describe_gaps(const Run& run, const Summary& summary);

}  // namespace benchrvv::results

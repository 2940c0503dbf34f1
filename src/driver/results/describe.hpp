// Results in words, the same in every format.
#pragma once

#include <string>
#include <vector>

#include "driver/results/record.hpp"

namespace benchrvv::results {

/// The inputs of a wrong element, its acceptable interval and its error.
std::string describe(const WrongValue& value);

/// A line for each of the record's first mismatches, with its tensor and coordinates.
std::string describe_mismatches(const Record& record);

/// The record's reason on one line, and whether `--expect-fail` lists it.
std::string reason_of(const Record& record);

}  // namespace benchrvv::results

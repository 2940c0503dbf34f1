// From results to the records of the result document: see docs/results.md.
#pragma once

#include <span>
#include <vector>

#include "driver/case.hpp"
#include "driver/json.hpp"
#include "driver/run/result.hpp"

namespace benchrvv {

/// JSON has no infinities and no NaN, so those become the strings "inf", "-inf" and "nan".
Json json_number(double value);

/// One record for each result of a case.
std::vector<Json> make_records(const Setup& setup, const Case& test_case,
                               std::span<const Result> results);

}  // namespace benchrvv

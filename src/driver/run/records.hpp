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

/// A tensor's value with the digits that identify it: an f32 0.1 is 0.1, not 0.10000000149011612.
Json json_element(double value);

/// To three decimals. Digits beyond these are noise, and would double the size of a result file.
double rounded(double value);

/// One record for each result of a case.
std::vector<Json> make_records(const Setup& setup, const Case& test_case,
                               std::span<const Result> results);

}  // namespace benchrvv

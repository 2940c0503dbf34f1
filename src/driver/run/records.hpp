#pragma once

#include <vector>

#include "driver/case.hpp"
#include "driver/run/result.hpp"

namespace benchrvv {

/// Adds to the results of one case what no step of running it knows: the case, its repro line, how
/// its times compare, and whether it was checked or is known to fail.
std::vector<Result> complete_records(const Setup& setup, const Case& test_case,
                                     std::vector<Result> results);

/// `complete_records` does this too, but it does not know the buffers of a custom case.
void count_bytes(results::Record& record, const Problem& problem);

}  // namespace benchrvv

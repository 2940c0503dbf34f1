// The oracle of `--custom`: the user's own reference says what is right.
#pragma once

#include "driver/case.hpp"
#include "driver/check/reference_runs.hpp"
#include "reference/reference.hpp"

namespace benchrvv {

/// For one case. It runs the reference once for each set of data, and more often only to find a
/// tolerance. It throws a Failure if the reference is at fault, or if the kernel has written where
/// the reference does not.
reference::Oracle user_oracle(const Case& test_case, RunReference run);

}  // namespace benchrvv

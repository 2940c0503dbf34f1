// The verdict on two revisions of a kernel that ran side by side in one run.
#pragma once

#include "driver/results/compare/judge.hpp"

namespace benchrvv::results {

Against judge_against(const Record& former, const Record& latest, const Standard& standard);

}  // namespace benchrvv::results

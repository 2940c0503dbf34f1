#pragma once

#include <string>
#include <vector>

#include "driver/plan.hpp"

namespace benchrvv {

/// Runs every case, several at once, reports them in order, and gives the exit status.
int run_plan(Plan plan, const std::vector<std::string>& command);

}  // namespace benchrvv

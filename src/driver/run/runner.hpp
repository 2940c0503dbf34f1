#pragma once

#include <string>
#include <vector>

#include "driver/cli/command_line.hpp"

namespace benchrvv {

/// Runs every case, several at once, reports them in order, and gives the exit status.
int run_request(const Suite& request, const std::vector<std::string>& command);

}  // namespace benchrvv

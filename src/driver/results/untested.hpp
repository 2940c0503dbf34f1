// Sentences about the user's code that a run left untested. They stand beside every verdict.
#pragma once

#include <string>
#include <vector>

#include "driver/results/record/run.hpp"
#include "driver/results/record/summary.hpp"

namespace benchrvv::results {

std::string describe_never_ran(const std::string& backend, const Reasons& reasons);
std::string describe_macro(const MacroOff& macro);

/// A line for each file that has unreached lines. They would say little of one shard, of a kernel
/// that never ran, or if no case passed, so then there are none.
std::vector<std::string> describe_unreached(const Run& run, const Summary& summary);

/// A line for each macro that is off, each kernel that never ran and each file with unreached
/// lines.
std::vector<std::string> describe_untested(const Run& run, const Summary& summary);

}  // namespace benchrvv::results

// Sentences about the user's code that a run left untested. They stand beside every verdict.
#pragma once

#include <string>
#include <vector>

#include "driver/results/record/run.hpp"
#include "driver/results/record/summary.hpp"

namespace benchrvv::results {

std::string describe_never_ran(const std::string& backend, const Reasons& reasons);
std::string describe_macro(const MacroOff& macro);

/// A line for each macro that is off, and then one for each kernel that never ran.
std::vector<std::string> describe_untested(const Run& run, const Summary& summary);

}  // namespace benchrvv::results

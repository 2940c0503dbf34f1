// Code under `#ifdef __riscv_zvfbfwma` is not compiled by default, and its fallback passes instead.
// This finds such tests, and flags that turn them on. Every flag is first tried on the compiler.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "driver/results/record/run.hpp"
#include "driver/source/compiler.hpp"

namespace benchrvv::source {

/// `paths` are the user's files that `compiler` has read, and `command` is how it compiled
/// them. A macro that no flag turns on is left out.
std::vector<results::MacroOff> find_macros_off(const std::set<std::string>& paths,
                                               const Compiler& compiler, const Words& command);

}  // namespace benchrvv::source

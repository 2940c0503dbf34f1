#pragma once

#include <string>
#include <vector>

#include "driver/case.hpp"
#include "driver/run/setup.hpp"

namespace benchrvv {

/// The words, quoted for a POSIX shell and joined.
std::string shell_line(const std::vector<std::string>& words);

/// The command that runs one case on one target again, on the same data.
std::string repro_line(const Setup& setup, const Target& target, const Case& test_case);

}  // namespace benchrvv

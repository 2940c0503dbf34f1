#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/cli/option_table.hpp"

namespace benchrvv::cli {

/// The words that the last one of a half-typed command could become.
std::vector<std::string> completions(std::string_view line, OptionTable& table);

}  // namespace benchrvv::cli

// The grammar of `--sizes`, as in `m=1:7; n; k=/32; taps=3,5`.
#pragma once

#include <string>
#include <string_view>

#include "driver/sizes.hpp"

namespace benchrvv::cli {

/// Throws std::invalid_argument with the cause.
SizeLimits parse_sizes_option(std::string_view text);

/// The text that reads back as the same limits.
std::string to_text(const SizeLimits& limits);

}  // namespace benchrvv::cli

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/run/setup.hpp"

namespace benchrvv {

/// The lines that some kernel's call can reach and that no case ran, in order, as `FILE:LINE`.
/// Nothing if the run cannot tell. Call it when all backends have ended.
std::optional<std::vector<std::string>> unreached_lines(const Setups& setups);

}  // namespace benchrvv

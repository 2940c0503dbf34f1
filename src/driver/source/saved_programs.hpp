// Programs that one machine builds for another, which then needs neither a compiler nor the
// sources.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "driver/source/variants.hpp"

namespace benchrvv::source {

/// Copies the programs into the folder, beside those that it has. Throws InputError if it cannot.
void save_programs(const std::filesystem::path& folder, std::span<const Build> builds);

/// In place of `build_all`. A variant that the folder lacks has an error. Throws InputError if the
/// folder has no programs.
std::vector<Build> load_programs(const std::filesystem::path& folder,
                                 std::span<const Order> orders);

}  // namespace benchrvv::source

// The backends that are built from the user's sources, for all suites at once.
#pragma once

#include <vector>

#include "driver/run/setup.hpp"

namespace benchrvv {

/// For each suite, a target for each variant, which has no CPU yet. Those of the revision come
/// after the others. It notes in `setups` the macros that are off, and what the revision lacks.
std::vector<std::vector<Target>> build_targets(const Plan& plan,
                                               const std::filesystem::path& runtime,
                                               Setups& setups);

}  // namespace benchrvv

// From which size on a kernel fails, where it passes at all smaller ones.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "driver/results/record/summary.hpp"
#include "driver/run/setup.hpp"

namespace benchrvv {

/// How one kernel did in a case, at all its VLENs. The gravest comes last.
enum class Fate : std::uint8_t { passed, failed, hung };

/// By the index of each case that ran.
using Fates = std::map<std::int64_t, Fate>;

/// Looks for such a size among the cases of the sweep, and then runs more cases to find it exactly.
/// The targets of `setup` are those of one kernel.
std::optional<results::Onset> find_onset(const Setup& setup, const Fates& fates);

}  // namespace benchrvv

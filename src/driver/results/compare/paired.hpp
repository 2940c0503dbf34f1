// The verdict on two revisions of a kernel that ran side by side in one run: see docs/timing.md.
#pragma once

#include <vector>

#include "driver/results/compare/judge.hpp"
#include "driver/results/compare/statistics.hpp"

namespace benchrvv::results {

/// For each turn, the median ratio of a sample of the latest revision to its neighbour of the
/// former. A process can be slow for its whole life, so all the samples of a turn are one piece of
/// evidence.
Samples turn_ratios(const std::vector<Samples>& former, const std::vector<Samples>& latest);

/// Whether these turns say clearly enough on which side of the threshold the change lies.
bool is_settled(const Samples& ratios, double threshold);

Against judge_against(const Record& former, const Record& latest, const Standard& standard);

}  // namespace benchrvv::results

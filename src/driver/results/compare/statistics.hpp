// Whether two sets of timings really differ: see docs/results.md.
#pragma once

#include <cstddef>
#include <vector>

namespace benchrvv::results {

using Samples = std::vector<double>;

/// `fraction` is 0 for the least sample and 1 for the greatest. There must be a sample.
double quantile(Samples samples, double fraction);

/// The one-sided Mann-Whitney test: the chance that `high` ranks this far above `low` by luck.
double rank_test(const Samples& high, const Samples& low);

/// The least chance that the test can give for this many samples.
double least_chance(std::size_t high_count, std::size_t low_count);

}  // namespace benchrvv::results

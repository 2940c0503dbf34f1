// Whether two sets of timings really differ: see docs/results.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace benchrvv::results {

using Samples = std::vector<double>;

/// `fraction` is 0 for the least sample and 1 for the greatest. There must be a sample.
double quantile(Samples samples, double fraction);

/// The one-sided Mann-Whitney test: the chance that `high` ranks this far above `low` by luck.
double rank_test(const Samples& high, const Samples& low);

/// The least chance that the test can give for this many samples.
double least_chance(std::size_t high_count, std::size_t low_count);

/// The one-sided sign test: the chance of at least `wins` heads in `tosses` of a fair coin.
double sign_test(std::int64_t wins, std::int64_t tosses);

}  // namespace benchrvv::results

// Result files as a series of runs: which are one run, what each lacks, and how they differ.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "driver/results/stored.hpp"

namespace benchrvv::results {

/// The oldest run comes first.
using Series = std::vector<Results>;

/// Makes one run of the shards of each, in the place of its first.
Series join_shards(Series files);

/// Its commit if no other run has that too, and else its file.
std::string name_of_run(const Series& runs, std::size_t run);

/// Whether each run has one backend. Two builds of one backend have two paths, so these can match.
bool has_lone_backends(const Series& runs);

/// A sentence for each way in which a run is less than whole.
std::vector<std::string> gaps_of(const Results& results);

/// The gaps, how each run's settings and machine differ from those of the one before, and the
/// macros that were off in the last.
std::vector<std::string> notes_on(const Series& runs);

}  // namespace benchrvv::results

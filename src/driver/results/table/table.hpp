// The results of a run at a glance: see docs/results.md.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "driver/results/record/run.hpp"
#include "driver/results/table/entries.hpp"

namespace benchrvv::results {

/// What a reader must know about costs in these units.
std::vector<std::string> notes_on_units(const std::set<Unit>& units, const Run& run);

/// A row for each case and backend, with a title before and notes after. It says which cases
/// failed, and leaves how they failed to `Failures`.
std::string draw_table(const Run& run, const Entries& entries);

}  // namespace benchrvv::results

#pragma once

#include "driver/run/core_watch.hpp"
#include "driver/run/trial.hpp"

namespace benchrvv {

/// Samples every kernel on ordinary data, in turns, so that drift hits them alike.
void time_kernels(const Job& job, CoreWatch& watch);

/// The one watch that all cases of a run share.
CoreWatch watch_for(const Options& options);

}  // namespace benchrvv

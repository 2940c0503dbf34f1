#pragma once

#include "driver/run/trial.hpp"

namespace benchrvv {

/// Samples every kernel on ordinary data, in turns, so that drift hits them alike.
void time_kernels(const Job& job);

}  // namespace benchrvv

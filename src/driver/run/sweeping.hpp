#pragma once

#include "driver/run/trial.hpp"

namespace benchrvv {

/// Mode A: feeds each kernel the inputs of `Options::sweep`, one tensor of them at a time, and
/// adds its `accuracy`. Its other inputs are 1 unless the case gives them.
void sweep_kernels(const Job& job);

}  // namespace benchrvv

#pragma once

#include "driver/run/trial.hpp"

namespace benchrvv {

/// Mode M: traces one warm call of each kernel on ordinary data, and adds its `model`.
void model_kernels(const Job& job, const Setup& setup);

}  // namespace benchrvv

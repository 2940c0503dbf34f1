#pragma once

#include <benchrvv/kernel.hpp>

namespace benchrvv::rvv {

Kernel prepare_bnorm(const Problem& problem);

}  // namespace benchrvv::rvv

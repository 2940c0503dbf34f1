// Plain loops and libm, without V: what the vector kernels have to beat on a board.
#pragma once

#include <benchrvv/kernel.hpp>

namespace benchrvv::scalar {

Kernel prepare(const Problem& problem);

}  // namespace benchrvv::scalar

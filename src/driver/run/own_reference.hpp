// A reference that runs the kernel's own vector code agrees with it whatever that code does.
#pragma once

#include "driver/run/setup.hpp"

namespace benchrvv {

/// Gives such kernels of a project an error, and throws InputError for one outside a project.
/// It needs the emulator's log, so on a board it finds nothing.
void refuse_own_references(Setups& setups);

}  // namespace benchrvv

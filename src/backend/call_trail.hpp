#pragma once

#include <ucontext.h>

#include "backend/protocol.hpp"

namespace benchrvv {

/// Where the code was that a signal has interrupted. It is safe in a signal handler, even if the
/// kernel has wrecked its stack.
protocol::Trail trail_of(const ucontext_t& context);

}  // namespace benchrvv

// Finds overruns of the arrays that a kernel has on its stack, in static memory or on the heap.
#pragma once

#include "driver/run/calls.hpp"
#include "driver/run/trial.hpp"

namespace benchrvv {

/// Makes the call on the backend's copy with fenced arrays, if there is one and the call may show
/// something new there. Throws a Failure for an overrun. That copy is not the user's code, so
/// whatever else goes wrong there is left for the real call to find.
void check_own_arrays(const Job& job, const Backend& backend, const CheckedCall& call);

}  // namespace benchrvv

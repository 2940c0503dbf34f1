#pragma once

#include "driver/run/calls.hpp"
#include "driver/run/trial.hpp"

namespace benchrvv {

/// A canary or a changed input shows a stray write only after the call. This repeats the call so
/// that the write itself faults, and gives its `FILE:LINE`, or else nothing. It ends the backend.
std::string line_of_stray_write(const Job& job, Backend& backend, const CheckedCall& call,
                                FailureKind kind);

}  // namespace benchrvv

// Serves a statement of `--custom`, whose buffers the user has declared.
#pragma once

#include <cstdint>
#include <string>

#include <benchrvv/kernel.hpp>
#include "backend/call/call.h"

namespace benchrvv::call {

/// Adds the buffers that the declarations give for the problem's sizes. Returns why it cannot, or
/// nothing.
std::string lay_out_custom(const BenchrvvStatement& statement, Problem& problem, int vlenb);

/// The kernel or the reference, for a problem that has been laid out.
Kernel bind_custom(const BenchrvvStatement& statement, const Problem& problem, int vlenb);

}  // namespace benchrvv::call

// Turns one function into a program that benchrvv can test: see docs/backends.md.
#pragma once

#include <functional>

#include <benchrvv/kernel.hpp>

namespace benchrvv {

struct BackendTraits {
    /// Refuse a CPU without RVV 1.0 before the first problem.
    bool needs_vectors = true;
    /// False for a yardstick that only moves the bytes, whose outputs cannot be checked.
    bool computes = true;
};

/// Answers the driver until it is done. Call it from `main`, and return what it returns.
int serve(const std::function<Kernel(const Problem&)>& prepare, BackendTraits traits = {});

}  // namespace benchrvv

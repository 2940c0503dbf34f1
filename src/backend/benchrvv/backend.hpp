// Turns one function into a program that benchrvv can test: see docs/backends.md.
#pragma once

#include <functional>
#include <string_view>

#include <benchrvv/kernel.hpp>

namespace benchrvv {

struct BackendTraits {
    /// Refuse a CPU without RVV 1.0 before the first problem.
    bool needs_vectors = true;
    /// False for a yardstick that only moves the bytes, whose outputs cannot be checked.
    bool computes = true;
    /// What compiled the kernels, for the results; by default, what compiled this library.
    std::string_view compiler{};
    /// Set it if `prepare` looks at `Problem::quantization`, and at the type of an eltwise dst.
    /// Otherwise the cases that depend on those are skipped, but for the source scales of `Binary`.
    bool quantization = false;
    /// Only the program of a `--source` has this. It adds the buffers to a problem of `--custom`,
    /// and returns why it cannot, or nothing.
    std::function<std::string(Problem&)> lay_out = nullptr;
};

/// What the CPU that the backend runs on can do.
struct Processor {
    /// 0 without RVV 1.0.
    int vlen = 0;
    /// Zvfh: vector arithmetic on f16.
    bool half_precision = false;
};

/// Tries the instructions, since vendor kernels and old emulators misreport them. It replaces the
/// SIGILL handler meanwhile, so call it before starting threads.
Processor probe_processor();

/// Answers the driver until it is done. Call it from `main`, and return what it returns.
int serve(const std::function<Kernel(const Problem&)>& prepare, BackendTraits traits = {});

}  // namespace benchrvv

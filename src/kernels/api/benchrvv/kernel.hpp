// What an implementation gives back for a problem, and the entry points of our own.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include <benchrvv/problem.hpp>

namespace benchrvv {

struct Kernel {
    /// Names the code that was chosen or, when there is none, says why.
    std::string description;
    /// Computes every output. It may be called again and again, by one thread at a time.
    std::function<void(const Buffers&)> run;
    /// Sets the parameters of all later calls, and keeps the plan and the threads. Our kernels have
    /// it if the problem is `adjustable` and its operation can have such parameters. It must not
    /// overlap a call of `run`.
    std::function<void(const CallParameters&)> adjust = nullptr;
    /// Optional: says in lines of text how the kernel goes about its work.
    std::function<std::string()> explain = nullptr;
    /// For `--custom` alone: the statements of `--setup` and `--after`, which are not timed.
    std::function<void(const Buffers&)> set_up = nullptr;
    std::function<void(const Buffers&)> follow_up = nullptr;

    explicit operator bool() const { return static_cast<bool>(run); }
};

inline Kernel unsupported(std::string reason) {
    return {std::move(reason), nullptr};
}

namespace rvv {
/// Makes every decision for the RVV kernel of a problem. The CPU must have RVV 1.0.
Kernel prepare(const Problem& problem);
}  // namespace rvv

}  // namespace benchrvv

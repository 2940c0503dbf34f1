#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace benchrvv {

/// Time since it was made. It reads clock_gettime: rdcycle traps in user mode since Linux 6.6.
class Stopwatch {
public:
    [[nodiscard]] double nanoseconds() const {
        return std::chrono::duration<double, std::nano>(Clock::now() - start_).count();
    }
    [[nodiscard]] double seconds() const { return nanoseconds() * 1e-9; }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// The CPU's clock now. Each addition waits for the last, which takes one cycle on any core.
inline double clock_gigahertz(int additions) {
    std::uint64_t value = 1;
    const Stopwatch stopwatch;
#pragma GCC unroll 32
    for (int step = 0; step < additions; ++step) {
        asm volatile("" : "+r"(value));
        value += value;
    }
    return additions / std::max(stopwatch.nanoseconds(), 1.0);
}

}  // namespace benchrvv

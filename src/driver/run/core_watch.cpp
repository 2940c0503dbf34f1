#include "driver/run/core_watch.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "backend/clock.hpp"
#include "driver/process/cpus.hpp"
#include "driver/results/record.hpp"

namespace benchrvv {
namespace {

// Long enough for the 3 MHz timers of some boards to read it within 2%.
constexpr int probe_steps = 32768;
// A shared core jitters, so a streak also tells it from a calm one before any calm one was seen.
constexpr int calm_streak = 6;
constexpr int probes_for_each_cpu = 100;

/// Aligned, so that it takes the same time in every build.
[[gnu::noinline, gnu::aligned(64)]] void turn_a_tight_loop() {
    std::uint64_t left = 1;
    std::uint64_t right = 1;
#pragma GCC unroll 1
    for (int step = 0; step < probe_steps; ++step) {
        asm volatile("" : "+r"(left), "+r"(right));
        left += left;
        right += right;
    }
}

}  // namespace

double probe_loop_cycles() {
    const double clock_before = clock_gigahertz(probe_steps);
    const Stopwatch stopwatch;
    turn_a_tight_loop();
    const double nanoseconds = stopwatch.nanoseconds();
    return nanoseconds * std::max(clock_before, clock_gigahertz(probe_steps)) / probe_steps;
}

CoreWatch::CoreWatch(std::vector<int> cpus, std::function<double()> probe)
    : home_(allowed_cpus()), choices_(std::move(cpus)), probe_(std::move(probe)) {
    if (choices_.empty()) choices_ = home_;
}

bool CoreWatch::is_calm() {
    const double previous = std::exchange(last_, probe_());
    // It takes two in a row, or one misread clock would make all later probes look disturbed.
    best_ = std::min(best_, std::max(previous, last_));
    return last_ <= best_ * results::calm_margin;
}

bool CoreWatch::await_calm() {
    if (!has_patience()) return false;
    const Stopwatch stopwatch;
    int streak = 0;
    for (int probes = 0; probes < probes_for_each_cpu && streak < calm_streak; ++probes) {
        streak = is_calm() ? streak + 1 : 0;
    }
    spend(stopwatch.nanoseconds());
    return streak == calm_streak;
}

void CoreWatch::settle() {
    // The scheduler's choice comes first, since it knows which CPUs other programs are using.
    allow_only(choices_);
    auto place = std::ranges::find(choices_, sched_getcpu()) - choices_.begin();
    do {
        allow_only({&choices_[place++ % choices_.size()], 1});
    } while (!await_calm() && has_patience());
}

void CoreWatch::release() const {
    allow_only(home_);
}

}  // namespace benchrvv

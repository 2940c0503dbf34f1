#include "driver/run/core_watch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "backend/clock.hpp"
#include "driver/process/cpus.hpp"
#include "driver/results/record.hpp"

namespace benchrvv {
namespace {

// Long enough for the 24 MHz timer of a board to read it within 0.2%.
constexpr int probe_steps = 32768;
constexpr double most_jitter = 0.03;
constexpr int calm_streak = 4;
constexpr double nanoseconds_for_each_cpu = 4 * ramp_nanoseconds;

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

void keep_busy(double nanoseconds) {
    for (const Stopwatch stopwatch; stopwatch.nanoseconds() < nanoseconds;) turn_a_tight_loop();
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
    const double first = probe_();
    last_ = probe_();
    const bool steady = std::abs(first / last_ - 1) <= most_jitter;
    if (steady) least_ = std::min(least_, last_);
    return has_seen_calm_ && steady && last_ <= least_ * results::calm_margin;
}

bool CoreWatch::await_calm() {
    const Stopwatch stopwatch;
    if (!has_seen_calm_) calibrate();
    int streak = 0;
    while (has_seen_calm_ && streak < calm_streak &&
           stopwatch.nanoseconds() < nanoseconds_for_each_cpu) {
        streak = is_calm() ? streak + 1 : 0;
        if (streak == 0) keep_busy(ramp_nanoseconds / 20);
    }
    spend(stopwatch.nanoseconds());
    return streak == calm_streak;
}

void CoreWatch::calibrate() {
    keep_busy(ramp_nanoseconds);
    std::array<double, 40> figures{};
    std::ranges::generate(figures, probe_);
    std::ranges::sort(figures);
    // Interrupts hit a few.
    constexpr std::size_t outliers = 4;
    const double low = figures[outliers];
    if (figures[figures.size() - 1 - outliers] > low * (1 + most_jitter / 2)) return;
    has_seen_calm_ = true;
    least_ = std::min(least_, low);
}

void CoreWatch::survey(double nanoseconds) {
    constexpr std::size_t visits = 4;
    for (std::size_t visit = 0; visit < visits; ++visit) {
        allow_only({&choices_[visit % choices_.size()], 1});
        for (const Stopwatch stay; stay.nanoseconds() < nanoseconds / visits;) calibrate();
    }
    release();
}

void CoreWatch::settle() {
    // The scheduler's choice comes first, since it knows which CPUs other programs are using.
    allow_only(choices_);
    auto place = std::ranges::find(choices_, sched_getcpu()) - choices_.begin();
    do {
        allow_only({&choices_[place++ % choices_.size()], 1});
    } while (has_patience() && !await_calm());
}

void CoreWatch::release() const {
    allow_only(home_);
}

}  // namespace benchrvv

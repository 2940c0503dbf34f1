#include "driver/run/timing.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

#include "driver/data/fill.hpp"
#include "driver/run/checking.hpp"

namespace benchrvv {
namespace {

// Fewer could never satisfy the rank test of `compare` in a batch of thousands of cases.
constexpr std::int64_t least_samples = 15;
constexpr std::int64_t planned_samples = 100;
constexpr std::int64_t samples_per_process = 20;
constexpr double least_sample_nanoseconds = 50e3;
constexpr double least_clock_ticks = 200;
constexpr double most_growth = 16;

double sample_nanoseconds(const Options& options) {
    timespec tick{};
    clock_getres(CLOCK_MONOTONIC, &tick);
    return std::max({options.max_milliseconds * 1e6 / planned_samples, least_sample_nanoseconds,
                     least_clock_ticks * static_cast<double>(tick.tv_nsec)});
}

/// Warms the kernel up with ever longer batches, until one is long enough to be a sample.
std::int64_t calls_per_sample(Backend& backend, const Options& options) {
    if (!options.warm_up) return 1;
    backend.sample(1, false);
    // Only the first call after an eviction finds the caches cold.
    if (options.cold_cache) return 1;
    const double wanted = sample_nanoseconds(options);
    for (double calls = 1;;) {
        // By the driver's clock, so that the work around each call counts against the time limit.
        const Stopwatch stopwatch;
        backend.sample(static_cast<std::int64_t>(calls), false);
        const double shortfall = wanted / stopwatch.nanoseconds();
        if (shortfall < 1.25) return static_cast<std::int64_t>(calls);
        calls = std::ceil(calls * std::min(shortfall, most_growth));
    }
}

/// Where a process happens to lie in memory can slow a kernel by half for as long as it lives, and
/// no statistics on its own samples would show that.
void change_process(const Trial& trial, const Job& job) {
    if (trial.result.target->emulated() || !job.options.warm_up) return;
    trial.backend.stop();
    trial.backend.prepare(job.test_case.problem);
    trial.backend.sample(trial.result.timing.calls_per_sample, false);
}

void take_sample(const Trial& trial, bool cold_cache) {
    Timing& timing = trial.result.timing;
    const protocol::Reply sample = trial.backend.sample(timing.calls_per_sample, cold_cache);
    timing.nanoseconds.push_back(sample.nanoseconds);
    if (!trial.result.target->emulated()) timing.clock_gigahertz.push_back(sample.clock_gigahertz);
    if (sample.cycles >= 0) timing.cycles.push_back(sample.cycles);
    if (sample.instructions >= 0) timing.instructions.push_back(sample.instructions);
}

}  // namespace

void time_kernels(const Job& job) {
    const Options& options = job.options;
    fill_inputs(job.test_case, DataKind::ordinary, options.seed,
                job.memory.reserve(job.test_case.problem));
    job.memory.stage({.offset = options.offset, .for_timing = true});

    std::vector<const Trial*> order;
    for (const Trial& trial : job.trials) {
        trial.attempt([&] {
            trial.result.timing = {.calls_per_sample = calls_per_sample(trial.backend, options)};
            order.push_back(&trial);
        });
    }
    const double budget = options.max_milliseconds * 1e6 * static_cast<double>(order.size());
    const Stopwatch stopwatch;
    const auto wants_more = [&](std::int64_t samples) {
        if (options.fixed_samples > 0) return samples < options.fixed_samples;
        return samples < least_samples ||
               (samples < 2 * planned_samples && stopwatch.nanoseconds() < budget);
    };
    for (std::int64_t samples = 0; !order.empty() && wants_more(samples); ++samples) {
        for (const Trial* trial : order) {
            trial->attempt([&] {
                if (samples > 0 && samples % samples_per_process == 0) change_process(*trial, job);
                take_sample(*trial, options.cold_cache);
                if (samples == 0 && !trial->result.check && trial->backend.start().computes)
                    keep_outputs(job, trial->result);
            });
        }
        // No kernel should always be the one that follows another.
        std::ranges::reverse(order);
    }
}

}  // namespace benchrvv

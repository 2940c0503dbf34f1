// The `time` section of a record: what one call took. See docs/timing.md.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "driver/results/record/values.hpp"

namespace benchrvv::results {

/// The one rule for noise: a core is disturbed when the probe takes more than this times its least.
/// It is the default threshold of `compare`, so a calm core's clock cannot pass for a change.
inline constexpr double calm_margin = 1.05;

struct Time {
    bool emulated = false;
    double min_ns = 0;
    double median_ns = 0;
    std::optional<double> ns_per_element;
    std::optional<double> gb_per_s;

    /// False for the time of a single call, for which the members below are not stored.
    bool sampled = false;
    std::int64_t calls_per_sample = 1;
    double mean_ns = 0;
    double max_ns = 0;
    /// The distance between the quartiles, as a share of the median.
    double spread = 0;
    /// The median's 95% confidence interval, from order statistics: it assumes no distribution.
    /// Fewer than 6 samples cannot reach 95%, and give their whole range.
    std::vector<double> ci95_ns;
    /// From the CPU's counters.
    std::optional<double> cycles;
    std::optional<double> instructions;
    /// The probe's median time beside the samples, and its ratio to the least of the run so far.
    std::optional<double> probe_ns;
    std::optional<double> disturbance;
    std::optional<double> speedup_over_scalar;
    std::optional<double> share_of_copy;
    /// Never empty: a single time is its own sample.
    std::vector<double> samples_ns;
    /// Empty without counters.
    std::vector<double> samples_cycles;
    /// `samples_ns` again, with a list for each turn. It is not stored.
    std::vector<std::vector<double>> turns_ns;

    [[nodiscard]] bool is_disturbed() const { return !emulated && disturbance > calm_margin; }
};

Time single_time(double nanoseconds, bool emulated);

void to_json(Json& json, const Time& time);
void from_json(const Json& json, Time& time);

}  // namespace benchrvv::results

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/results/record.hpp"

namespace benchrvv::results {

/// Costs can be compared only within one unit.
enum class Unit : std::uint8_t {
    nanoseconds,
    emulated_nanoseconds,
    cycles,
    instructions,
    counted_cycles
};

/// `ns`, `emulated ns`, `modelled cycles`, `instructions`, or the `cycles` of hardware counters.
std::string_view unit_name(Unit unit);

constexpr bool is_time(Unit unit) {
    return unit == Unit::nanoseconds || unit == Unit::emulated_nanoseconds;
}

/// The one figure that says what a call costs.
struct Cost {
    double value = 0;
    Unit unit = Unit::nanoseconds;
};

/// Modelled cycles, or else counted instructions, or else the median time.
std::optional<Cost> measured_cost(const Record& record);
/// The same, but nothing for a case that did not pass: a wrong kernel may be as fast as it likes.
std::optional<Cost> cost_of(const Record& record);

/// How many times `base` the cost is. Nothing unless both are known, and in one unit.
std::optional<double> ratio_of(const std::optional<Cost>& cost, const std::optional<Cost>& base);

/// How backends are ranked over several cases or cores. Nothing without a ratio.
std::optional<double> geometric_mean(const std::vector<double>& ratios);

/// `+12.5%` for 1.125.
std::string as_change(double ratio);

/// As people read it: `12.3 us` or `4800`.
std::string describe(const Cost& cost);

}  // namespace benchrvv::results

#include "driver/results/cost.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

namespace benchrvv::results {

std::string_view unit_name(Unit unit) {
    constexpr std::array names{"ns", "emulated ns", "modelled cycles", "instructions", "cycles"};
    return names.at(static_cast<std::size_t>(unit));
}

std::optional<Cost> measured_cost(const Record& record) {
    Cost cost;
    if (record.model) {
        cost = record.model->cycles
                   ? Cost{*record.model->cycles, Unit::cycles}
                   : Cost{record.model->instructions.value_or(0), Unit::instructions};
    } else if (record.time) {
        cost = {record.time->median_ns,
                record.time->emulated ? Unit::emulated_nanoseconds : Unit::nanoseconds};
    }
    return cost.value > 0 && std::isfinite(cost.value) ? std::optional(cost) : std::nullopt;
}

std::optional<Cost> cost_of(const Record& record) {
    return record.passed() ? measured_cost(record) : std::nullopt;
}

std::optional<double> ratio_of(const std::optional<Cost>& cost, const std::optional<Cost>& base) {
    if (!cost || !base || cost->unit != base->unit) return std::nullopt;
    if (cost->value <= 0 || base->value <= 0) return std::nullopt;
    return cost->value / base->value;
}

std::optional<double> geometric_mean(const std::vector<double>& ratios) {
    if (ratios.empty()) return std::nullopt;
    double sum = 0;
    for (const double ratio : ratios) sum += std::log(ratio);
    return std::exp(sum / static_cast<double>(ratios.size()));
}

std::string as_change(double ratio) {
    return fmt::format("{:+.1f}%", (ratio - 1) * 100);
}

std::string describe(const Cost& cost) {
    if (!is_time(cost.unit)) return fmt::format("{:.0f}", cost.value);
    double value = cost.value;
    for (const char* unit : {"ns", "us", "ms"}) {
        if (value < 1000) return fmt::format("{:.4g} {}", value, unit);
        value /= 1000;
    }
    return fmt::format("{:.4g} s", value);
}

}  // namespace benchrvv::results

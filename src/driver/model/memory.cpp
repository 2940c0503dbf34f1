#include "driver/model/memory.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace benchrvv {
namespace {

constexpr double max_scattered_share = 0.1;
constexpr double max_passes = 1.4;

/// The transfer and the computing overlap, except for the level's exposed share.
double cycles_in(const MemoryLevel& level, const Footprint& footprint, double first_level_cycles) {
    if (level.read == 0) return first_level_cycles;
    const double transfer = static_cast<double>(footprint.read) / level.read +
                            static_cast<double>(footprint.written) / level.write +
                            static_cast<double>(footprint.updated) / level.update;
    return std::round(std::max(transfer, first_level_cycles + level.exposed * transfer));
}

std::string doubt_about(const Footprint& footprint, const Accesses& accesses) {
    if (accesses.scattered_share > max_scattered_share) {
        return "a poor estimate: strided, indexed and segment accesses can take several times as "
               "long outside L1";
    }
    const double passes =
        accesses.bytes / static_cast<double>(footprint.bytes() + footprint.updated);
    if (passes <= max_passes) return "";
    return fmt::format(
        "may be too low: the call seems to move {:.1f} times its data, and what it reads again is "
        "taken to be in L1",
        passes);
}

}  // namespace

Footprint footprint_of(const Problem& problem) {
    Footprint footprint;
    for (const Argument argument : problem.arguments()) {
        if (problem.in_place && argument == problem.main_input()) continue;
        if (!problem.declared(argument).is_passed) continue;
        const Tensor& tensor = problem.tensors[argument];
        const std::int64_t bytes = tensor.padded_elements() * size_of(tensor.type);
        const bool overwrites_input = problem.in_place && argument == problem.main_output();
        if (!problem.writes(argument)) {
            footprint.read += bytes;
        } else if (problem.reads(argument) || overwrites_input) {
            footprint.updated += bytes;
        } else {
            footprint.written += bytes;
        }
    }
    return footprint;
}

MemoryCost memory_cost(const MeasuredCore& core, const Footprint& footprint,
                       const Accesses& accesses, double first_level_cycles) {
    const auto level = std::ranges::find_if(
        core.memory, [&](const MemoryLevel& each) { return footprint.bytes() <= each.bytes; });
    MemoryCost cost{.level = level->name,
                    .cycles = cycles_in(*level, footprint, first_level_cycles)};
    cost.nanoseconds = std::round(10 * cost.cycles / core.gigahertz) / 10;
    for (const MemoryLevel& each : core.memory) {
        cost.cycles_by_level.emplace_back(each.name,
                                          cycles_in(each, footprint, first_level_cycles));
    }
    if (level != core.memory.begin()) cost.note = doubt_about(footprint, accesses);
    return cost;
}

}  // namespace benchrvv

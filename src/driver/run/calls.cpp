#include "driver/run/calls.hpp"

#include <array>

#include <fmt/format.h>

#include "driver/families/rules.hpp"

namespace benchrvv {
namespace {

constexpr std::int64_t least_work_to_race = 1 << 16;

/// The fourth call finds new data at the addresses of the third, which is where a kernel goes wrong
/// that keeps something for each address.
constexpr std::array positions{Position::at_end, Position::staggered, Position::at_start,
                               Position::at_start};

/// Up to this size a case gets every position, even if its data needs fewer calls.
constexpr std::int64_t small_work = 1 << 15;

}  // namespace

std::string CheckedCall::circumstances() const {
    if (splits_evenly) return " (on a CPU that splits the last two strips evenly)";
    if (number == 1) return "";
    const bool is_staggered = staging.position == Position::staggered && !staging.offset;
    return fmt::format(" (in call {}, with other data{})", number,
                       is_staggered ? " and buffers that are aligned differently" : "");
}

bool can_race(const Problem& problem) {
    return problem.threads > 1 && work_of(problem) >= least_work_to_race;
}

std::vector<CheckedCall> calls_for(const Problem& problem, const Options& options) {
    const int variants = data_variants(problem, data_for_checking(options));
    const int least = work_of(problem) <= small_work ? std::ssize(positions) : 0;
    std::vector<CheckedCall> calls(std::max(variants, least));
    for (int index = 0; index < std::ssize(calls); ++index) {
        calls[index] = {.number = index + 1,
                        .variant = index % variants,
                        .staging = {.offset = options.offset,
                                    .position = positions[index % positions.size()],
                                    .other_poison = index % 2 == 1},
                        .illegal_vtype = index != 3};
    }
    CheckedCall even = calls.front();
    even.splits_evenly = true;
    calls.insert(calls.begin() + 1, even);
    return calls;
}

}  // namespace benchrvv

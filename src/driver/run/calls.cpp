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

using protocol::Garbage;

constexpr std::array garbages{Garbage::nan, Garbage::huge_negative, Garbage::huge_positive};

CheckedCall again_on(CpuKind cpu, CheckedCall call, Garbage garbage) {
    call.cpu = cpu;
    call.entry.garbage = garbage;
    return call;
}

}  // namespace

std::string CheckedCall::circumstances() const {
    if (cpu == CpuKind::even_split) return " (on a CPU that splits the last two strips evenly)";
    if (cpu == CpuKind::undisturbed) return " (on a CPU that leaves agnostic lanes as they were)";
    if (number == 1) return "";
    const bool is_staggered = staging.position == Position::staggered && !staging.offset;
    return fmt::format(" (in call {}, with other data{})", number,
                       is_staggered ? " and buffers that are aligned differently" : "");
}

std::string_view CheckedCall::cause_of_lone_failure() const {
    if (cpu == CpuKind::main) return "";
    return cpu == CpuKind::even_split
               ? "; it passes without the even split, so it takes vl to be VLMAX"
               : "; it passes when unused lanes hold NaN, so it reads lanes that it never set, or "
                 "that are left over";
}

bool can_race(const Problem& problem) {
    return problem.threads > 1 && work_of(problem) >= least_work_to_race;
}

std::vector<CheckedCall> calls_for(const Problem& problem, const Options& options) {
    const int variants = data_variants(problem, data_for_checking(options));
    const std::int64_t work = work_of(problem);
    const bool is_small = work <= small_work;
    // Where elements are combined, a lane that is left over may hold an earlier row's value. That
    // shows only beside some kinds of data. Such lanes need short rows, so small cases will do.
    const bool combines = !rules_of(problem).swept_argument(problem);

    std::vector<CheckedCall> calls;
    for (int index = 0; index < std::max<int>(variants, is_small ? positions.size() : 0); ++index) {
        const CheckedCall call{
            .number = index + 1,
            .variant = index % variants,
            .staging = {.offset = options.offset,
                        .position = positions[index % positions.size()],
                        .other_poison = index % 2 == 1},
            .entry = {.illegal_vtype = index != 3, .garbage = garbages[index % garbages.size()]}};
        calls.push_back(call);
        if (index == 0) calls.push_back(again_on(CpuKind::even_split, call, Garbage::nan));
        const bool is_wanted = combines && index < variants;
        if (index == 0 || (is_wanted && (index + 1) * work <= 2 * small_work)) {
            const auto garbage = index % 2 == 0 ? Garbage::huge_positive : Garbage::huge_negative;
            calls.push_back(again_on(CpuKind::undisturbed, call, garbage));
        }
    }
    // Garbage of one sign hides in half of the lanes, so the shuffled data meets the other sign
    // too. That comes last, or a kernel that keeps state would fail here first and be blamed for
    // its lanes.
    if (is_small)
        calls.push_back(again_on(CpuKind::undisturbed, calls.front(), Garbage::huge_negative));
    return calls;
}

}  // namespace benchrvv

#include "driver/results/mismatch_tally.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "driver/results/describe.hpp"

namespace benchrvv::results {
namespace {

constexpr std::size_t examples_of_a_kind = 3;

/// A wrong result for finite inputs matters to more users than one for a NaN.
std::pair<bool, double> gravity_of(const WrongValue& value) {
    const auto is_finite = [](const auto& input) { return std::isfinite(input.second); };
    return {std::ranges::all_of(value.inputs, is_finite), std::isnan(value.ulp) ? 0 : value.ulp};
}

/// Of equally bad examples the earlier stays, since a sweep starts with its smallest cases.
void keep_if_among_worst(std::vector<WrongValue>& worst, const WrongValue& value) {
    const auto says_the_same = [&](const WrongValue& other) {
        return describe(other) == describe(value);
    };
    if (std::ranges::any_of(worst, says_the_same)) return;
    worst.insert(std::ranges::upper_bound(worst, gravity_of(value), std::greater(), gravity_of),
                 value);
    if (worst.size() > examples_of_a_kind) worst.pop_back();
}

}  // namespace

void MismatchTally::add(const Record& record, const std::string& descriptor) {
    if (!record.check) return;
    const Check& check = *record.check;
    const auto placed = [&](WrongValue value) {
        value.tensor = fmt::format("in {}, {}", descriptor, value.tensor);
        return value;
    };
    if (sum_.first_mismatches.empty()) {
        for (const WrongValue& value : check.first_mismatches)
            sum_.first_mismatches.push_back(placed(value));
    }
    for (const auto& [kind, group] : check.kinds) {
        auto known = std::ranges::find(sum_.kinds, kind, [](auto& entry) { return entry.first; });
        if (known == sum_.kinds.end()) known = sum_.kinds.insert(known, {kind, {}});
        known->second.count += group.count;
        for (const WrongValue& value : group.worst)
            keep_if_among_worst(known->second.worst, placed(value));
    }
    sum_.max_ulp = std::max(sum_.max_ulp, check.max_ulp);
    sum_.max_abs = std::max(sum_.max_abs, check.max_abs);
    sum_.max_rel = std::max(sum_.max_rel, check.max_rel);
}

std::string MismatchTally::describe() const {
    return describe_mismatches({.check = sum_});
}

}  // namespace benchrvv::results

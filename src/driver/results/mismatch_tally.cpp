#include "driver/results/mismatch_tally.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/results/describe.hpp"

namespace benchrvv::results {
namespace {

constexpr std::size_t examples_of_a_kind = 3;

/// Widens `bounds` to cover a value of `--accept`, such as `ulp:20+abs:1e-06`.
void widen(Fields& bounds, const std::string& acceptance) {
    std::istringstream terms(acceptance);
    for (std::string name, value;
         std::getline(terms, name, ':') && std::getline(terms, value, '+');) {
        // That plus was an exponent's, as in 1e+07.
        if (std::string exponent; value.ends_with('e') && std::getline(terms, exponent, '+')) {
            value += exponent;
        }
        const auto known = std::ranges::find(bounds, name, &Fields::value_type::first);
        if (known == bounds.end()) {
            bounds.emplace_back(name, value);
        } else if (std::strtod(value.c_str(), nullptr) >
                   std::strtod(known->second.c_str(), nullptr)) {
            known->second = value;
        }
    }
}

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
    is_hopeless_ = is_hopeless_ || check.tightest_accept.empty();
    widen(bounds_, check.tightest_accept);
    // The shapes that passed may need the bounds that the user gave.
    widen(bounds_, field(record.parameters, "accept"));
}

std::string MismatchTally::describe() const {
    std::vector<std::string> terms;
    for (const auto& [name, value] : bounds_) terms.push_back(fmt::format("{}:{}", name, value));
    Check check = sum_;
    if (!is_hopeless_) check.tightest_accept = fmt::to_string(fmt::join(terms, "+"));
    return describe_mismatches({.check = check});
}

}  // namespace benchrvv::results

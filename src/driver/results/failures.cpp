#include "driver/results/failures.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/results/describe.hpp"
#include "driver/results/escape.hpp"
#include "driver/results/labels.hpp"

namespace benchrvv::results {
namespace {

/// Later faults get only their command.
constexpr std::size_t faults_in_full = 10;
/// A run with more records than this is too long to keep its user waiting for the news.
constexpr std::int64_t records_of_a_short_run = 2500;

bool has_wrong_values(const Record& record) {
    return record.check && record.check->mismatches > 0;
}

std::string describe_briefly(const Record& record) {
    return fmt::format("case {} {} ({})\n  repro: {}\n", record.index, name_of(record.status),
                       record.failure, record.shrunk.empty() ? record.repro : record.shrunk);
}

std::string indented(const std::string& lines) {
    std::string text;
    std::istringstream stream(lines);
    for (std::string line; std::getline(stream, line);) text += "  " + line + '\n';
    return text;
}

/// What stays the same from shape to shape. Without wrong values that is the reason but for its
/// figures, which tells one signal or tensor from another.
std::string symptom_of(const Record& record) {
    std::string symptom = record.failure;
    if (has_wrong_values(record)) return symptom;
    std::istringstream words(record.reason.substr(0, record.reason.find('\n')));
    for (std::string word; words >> word;) {
        if (word.ends_with('s')) word.pop_back();
        if (word.find_first_of("0123456789") == std::string::npos) symptom += ' ' + word;
    }
    return symptom;
}

/// Whether `next` is one longer than `descriptor`, in one of the forms `N`, `N:N` and `N:1`.
bool follows(const std::string& descriptor, const std::string& next) {
    const std::uint64_t length = std::strtoull(descriptor.c_str(), nullptr, 10);
    const auto both_have = [&](std::string_view form) {
        return descriptor == fmt::format(fmt::runtime(form), length) &&
               next == fmt::format(fmt::runtime(form), length + 1);
    };
    return both_have("{0}") || both_have("{0}:{0}") || both_have("{0}:1");
}

/// Lengths that follow each other become one range, as in `1-17 25` or `1:1-17:17`.
std::string with_ranges(const std::vector<std::string>& descriptors) {
    std::string text;
    for (auto first = descriptors.begin(); first != descriptors.end();) {
        auto last = first;
        while (last + 1 != descriptors.end() && follows(last[0], last[1])) ++last;
        text += first == last ? ' ' + *first : fmt::format(" {}-{}", *first, *last);
        first = last + 1;
    }
    return text;
}

/// As in `at vlen=128,256`.
std::string where(std::vector<std::string> processors) {
    constexpr std::string_view vlen = "vlen=";
    for (std::size_t index = 1; index < processors.size(); ++index) {
        if (processors[index].starts_with(vlen)) processors[index].erase(0, vlen.size());
    }
    return processors.front().empty() ? "at" : fmt::format("at {}:", fmt::join(processors, ","));
}

}  // namespace

void Failures::file(const Record& record) {
    const auto [options, descriptor] = parts_of(record);
    const auto [position, is_new] =
        positions_.try_emplace({options, record.backend, symptom_of(record)}, faults_.size());
    if (is_new) faults_.push_back({.first = record});
    Fault& fault = faults_[position->second];
    if (fault.places.empty() || fault.places.back().index != record.index) {
        fault.places.push_back({record.index, descriptor});
    }
    fault.places.back().processors.push_back(record.processor());
    fault.tally.add(record, descriptor);
}

std::string Failures::introduce(Fault& fault, bool with_values) {
    Record example = fault.first;
    fault.is_introduced = true;
    // The variants of one kernel tend to share its faults.
    fault.borrows_example = !examples_.emplace(example.index, example.reason).second;
    fault.is_brief = examples_.size() > faults_in_full;
    if (fault.borrows_example) return {};
    if (fault.is_brief) return describe_briefly(example);
    fault.has_shown_values = with_values;
    if (!with_values) example.check.reset();
    return describe_failure(example) + '\n';
}

std::string Failures::add(const Record& record) {
    if (record.failed() && !record.expected_failure) file(record);
    const bool is_short = ++records_ <= records_of_a_short_run;
    std::string text;
    for (Fault& fault : std::span(faults_).subspan(settled_)) {
        // Wrong values wait for the end: later shapes may have worse ones.
        const bool waits = has_wrong_values(fault.first);
        if (!fault.is_introduced && !(waits && is_short)) text += introduce(fault, !waits);
    }
    if (!is_short) settled_ = faults_.size();
    return text;
}

std::string Failures::list_places(const Fault& fault) {
    Named<std::vector<std::string>> lists;
    for (const Place& place : fault.places) {
        const std::string processors = where(place.processors);
        auto list = std::ranges::find(lists, processors, [](auto& entry) { return entry.first; });
        if (list == lists.end()) list = lists.insert(list, {processors, {}});
        list->second.push_back(place.descriptor);
    }
    std::string text;
    for (const auto& [processors, descriptors] : lists) {
        text += wrapped(printable("  " + processors + with_ranges(descriptors)), 4);
    }
    return text;
}

std::string Failures::conclude() {
    std::string text;
    std::string previous;
    for (Fault& fault : faults_) {
        const bool is_single = fault.places.size() == 1 && fault.places[0].processors.size() == 1;
        const std::string introduction = fault.is_introduced ? "" : introduce(fault, is_single);
        text += introduction;
        const bool owes_values =
            has_wrong_values(fault.first) && !fault.has_shown_values && !fault.is_brief;
        const std::string values = owes_values ? fault.tally.describe() : "";
        const std::string how = fmt::format("fails in case {}{} ({})", fault.first.index,
                                            is_single ? "" : " and others", fault.first.failure);
        const std::string places = list_places(fault);
        const bool says_more = !is_single || fault.borrows_example || owes_values;
        if (introduction.empty() && !says_more) continue;
        const std::string gist = how + places + fault.tally.describe();
        const bool same = gist == std::exchange(previous, gist);
        if (!says_more) continue;
        if (same && introduction.empty()) {
            text += wrapped(printable("and so does " + fault.first.backend));
            continue;
        }
        text += wrapped(printable(fmt::format("{} {}", fault.first.backend, how))) + places;
        if (owes_values && !is_single) text += "  of the values in all of these:\n";
        text += indented(values);
    }
    return text;
}

}  // namespace benchrvv::results

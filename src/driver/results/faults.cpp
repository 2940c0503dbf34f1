#include "driver/results/faults.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/results/escape.hpp"
#include "driver/results/labels.hpp"

namespace benchrvv::results {
namespace {

bool has_mismatches(const Record& record) {
    return record.check && record.check->mismatches > 0;
}

/// What stays the same from shape to shape. Without wrong values that is the reason but for its
/// figures, which tells one signal, tensor or source line from another.
std::string symptom_of(const Record& record) {
    std::string symptom = record.failure;
    if (has_mismatches(record)) return symptom;
    std::istringstream words(record.reason.substr(0, record.reason.find('\n')));
    for (std::string word; words >> word;) {
        // The line at which a hang is stopped is chance.
        const std::size_t colon = word.rfind(':');
        if (colon != std::string::npos &&
            std::isdigit(static_cast<unsigned char>(word[colon + 1])) != 0 &&
            record.status != RecordStatus::timeout) {
            symptom += ' ' + word.substr(0, word.find_first_not_of("0123456789", colon + 1));
        }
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

bool Fault::has_wrong_values() const {
    return has_mismatches(first);
}

std::string Fault::describe_places() const {
    Named<std::vector<std::string>> lists;
    for (const Place& place : places) {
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

void Faults::add(const Record& failure) {
    const auto [options, descriptor] = parts_of(failure);
    const auto [position, is_new] =
        positions_.try_emplace({options, failure.subject(), symptom_of(failure)}, faults_.size());
    if (is_new) faults_.push_back({.first = failure});
    Fault& fault = faults_[position->second];
    if (fault.places.empty() || fault.places.back().index != failure.index) {
        fault.places.push_back({failure.index, descriptor});
    }
    fault.places.back().processors.push_back(failure.processor());
    fault.tally.add(failure, descriptor);
}

}  // namespace benchrvv::results

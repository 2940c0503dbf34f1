#include "driver/results/table/entries.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace benchrvv::results {
namespace {

constexpr std::size_t most_model_notes = 4;

Outcome outcome_of(const Record& record) {
    if (record.failed() && record.expected_failure) return Outcome::known;
    if (record.did_not_build()) return Outcome::unbuilt;
    switch (record.status) {
        case RecordStatus::passed:
            return record.unchecked.empty() ? Outcome::passed : Outcome::unchecked;
        case RecordStatus::failed:
            return Outcome::failed;
        case RecordStatus::crashed:
            return Outcome::crashed;
        case RecordStatus::timeout:
            return Outcome::timeout;
        case RecordStatus::listed:
            return Outcome::listed;
        case RecordStatus::skipped:
            break;
    }
    return Outcome::skipped;
}

std::string_view unmeasured_kind(const Check& check) {
    const auto has = [&](std::string_view kind) {
        return std::ranges::any_of(check.kinds, [&](auto& entry) { return entry.first == kind; });
    };
    if (has("unwritten")) return "unwritten";
    if (has("nan")) return "NaN";
    return has("infinity") ? "infinity" : "";
}

/// Near zero, a result within an absolute bound can be millions of ulp off.
void take_errors_of_contract(Entry& entry, const Check& check, const std::string& acceptance) {
    const auto bounds = [&](const char* term) {
        return acceptance.find(term) != std::string::npos;
    };
    if (bounds("abs:")) entry.absolute = check.max_abs;
    if (bounds("rel:")) entry.relative = check.max_rel;
    if ((bounds("abs:") || bounds("rel:")) && !bounds("ulp:")) entry.ulp.reset();
}

Entry entry_of(const Record& record) {
    Entry entry{.backend = record.subject(),
                .only_copies = record.variant() == "copy",
                .is_reference = record.driver == "custom" && record.backend == "reference",
                .processor = record.processor(),
                .outcome = outcome_of(record),
                .ulp = record.max_ulp(),
                .cost = record.model ? measured_cost(record) : cost_of(record),
                .against = record.against};
    if (const auto& accuracy = record.accuracy) {
        if (accuracy->worst) entry.worst_input = accuracy->worst->input;
        entry.absolute = accuracy->max_abs;
        entry.relative = accuracy->max_rel;
    } else if (record.check) {
        entry.unmeasured = unmeasured_kind(*record.check);
        const std::string acceptance = field(record.parameters, "accept");
        const bool is_fast = acceptance.empty() && field(record.parameters, "precision") == "fast";
        take_errors_of_contract(entry, *record.check, is_fast ? "abs:+rel:" : acceptance);
    }
    if (record.model) entry.loop = record.model->hottest_loop;
    if (record.model && record.model->memory) entry.nanoseconds = record.model->memory->nanoseconds;
    if (entry.cost && is_time(entry.cost->unit)) entry.nanoseconds = entry.cost->value;
    return entry;
}

void add_once(std::vector<std::string>& list, const std::string& text) {
    if (std::ranges::count(list, text) == 0) list.push_back(text);
}

}  // namespace

void Entries::add(const Record& record) {
    if (cases.empty() || cases.back().index != record.index) {
        cases.push_back({record.index, record.driver, parts_of(record), record.name,
                         record.elements.value_or(0)});
    }
    const Entry& entry = cases.back().entries.emplace_back(entry_of(record));
    add_once(backends, entry.backend);
    if (entry.cost) add(Gauge{entry.processor, entry.cost->unit});
    if (record.model && !record.model->note.empty() && model_notes.size() < most_model_notes) {
        add_once(model_notes, fmt::format("{}: {}", record.cpu, record.model->note));
    }
}

void Entries::add(const Gauge& gauge) {
    if (std::ranges::count(gauges, gauge) > 0) return;
    const auto is_later = [&](const Gauge& other) { return other.unit > gauge.unit; };
    gauges.insert(std::ranges::find_if(gauges, is_later), gauge);
}

std::string Entries::heading_of(const Gauge& gauge) const {
    if (gauge.processor.empty()) return "host";
    if (gauges.size() == 1) return gauge.processor;
    std::vector<std::string> processors(gauges.size());
    std::ranges::transform(gauges, processors.begin(), &Gauge::processor);
    return short_processor(gauge.processor, processors);
}

}  // namespace benchrvv::results

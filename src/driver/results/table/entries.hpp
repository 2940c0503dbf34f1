// The little that the table keeps of a run's records.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "driver/results/cost.hpp"
#include "driver/results/labels.hpp"

namespace benchrvv::results {

/// The worst news comes first.
enum class Outcome : std::uint8_t {
    unbuilt,
    crashed,
    timeout,
    failed,
    known,
    passed,
    unchecked,
    listed,
    skipped
};

/// One record.
struct Entry {
    /// The record's subject.
    std::string backend;
    /// It is our `copy`, which computes nothing.
    bool only_copies = false;
    /// It is the reference of a custom kernel, which is measured beside it.
    bool is_reference = false;
    std::string processor;
    Outcome outcome = Outcome::passed;
    std::optional<double> ulp;
    /// A kind of mismatch that no error measures, such as `NaN`; empty if there was none.
    std::string_view unmeasured;
    /// From mode A: the input with that error.
    std::optional<double> worst_input;
    /// From mode A, or under a contract with such bounds.
    std::optional<double> absolute;
    std::optional<double> relative;
    /// Of the whole call, even one that failed.
    std::optional<Cost> cost;
    /// Modelled with the tensors where they fit, or else timed.
    std::optional<double> nanoseconds;
    /// From mode M with `-v`.
    std::optional<HottestLoop> loop;
    std::optional<Against> against;

    [[nodiscard]] bool has_failed() const { return outcome <= Outcome::known; }
};

struct CaseEntries {
    std::int64_t index = 0;
    std::string driver;
    CaseParts parts;
    std::string name;
    std::int64_t elements = 0;
    std::vector<Entry> entries;
};

/// A column of costs: only figures within one can be held against each other.
struct Gauge {
    std::string processor;
    Unit unit = Unit::nanoseconds;

    bool operator==(const Gauge&) const = default;
    [[nodiscard]] bool reads(const Entry& entry) const {
        return entry.cost && entry.cost->unit == unit && entry.processor == processor;
    }
};

struct Entries {
    std::vector<CaseEntries> cases;
    /// These three are in the order in which they came.
    std::vector<std::string> backends;
    std::vector<Gauge> gauges;
    /// What the models said about their own figures.
    std::vector<std::string> model_notes;

    void add(const Record& record);
    /// Unless it is there already.
    void add(const Gauge& gauge);
    [[nodiscard]] std::string heading_of(const Gauge& gauge) const;
};

}  // namespace benchrvv::results

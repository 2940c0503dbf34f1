#include "driver/results/table/table.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "driver/results/escape.hpp"
#include "driver/results/sheet.hpp"
#include "driver/results/table/blocks.hpp"
#include "driver/results/table/loops.hpp"
#include "driver/results/table/shares.hpp"

namespace benchrvv::results {
namespace {

using Kind = Column::Kind;
using Overflow = Column::Overflow;
using Costs = std::vector<std::optional<Cost>>;

constexpr double unranked = std::numeric_limits<double>::infinity();

bool is_sampled(const Run& run) {
    return run.mode.find_first_of("PFS") != std::string::npos;
}

/// One backend in one block.
struct Row {
    std::string backend;
    /// Among the backends of the run. It orders those that are not ranked.
    std::size_t position = 0;
    std::vector<const Entry*> entries;
    /// For each gauge, the cost of the priced case, if it has one.
    Costs costs;
    /// The geometric mean, over the gauges, of its cost divided by the best one.
    double ratio = unranked;

    [[nodiscard]] bool has_failed() const {
        return std::ranges::any_of(entries, &Entry::has_failed);
    }
};

std::vector<Row> rows_of(const Block& block, const Entries& all) {
    std::vector<Row> rows;
    for (const std::string& backend : all.backends) {
        Row row{.backend = backend, .position = rows.size(), .costs = Costs(all.gauges.size())};
        for (const CaseEntries* each : block.cases) {
            for (const Entry& entry : each->entries) {
                if (entry.backend != backend) continue;
                row.entries.push_back(&entry);
                if (each != block.priced || each->elements == 0) continue;
                for (std::size_t gauge = 0; gauge < all.gauges.size(); ++gauge) {
                    if (all.gauges[gauge].reads(entry)) row.costs[gauge] = entry.cost;
                }
            }
        }
        if (!row.entries.empty()) rows.push_back(std::move(row));
    }
    return rows;
}

/// For each gauge, the least cost of two or more rivals. A wrong kernel is no rival, and nor
/// is `copy`, which computes nothing. Instructions do not tell which kernel is faster, and nor does
/// the emulated time of a run that did not ask for times.
Costs best_costs(const std::vector<Row>& rows, const std::vector<Gauge>& gauges, const Run& run) {
    Costs best(gauges.size());
    for (std::size_t gauge = 0; gauge < gauges.size(); ++gauge) {
        if (gauges[gauge].unit == Unit::instructions) continue;
        if (gauges[gauge].unit == Unit::emulated_nanoseconds && !is_sampled(run)) continue;
        int ranked = 0;
        for (const Row& row : rows) {
            const std::optional<Cost>& cost = row.costs[gauge];
            if (!cost || row.has_failed()) continue;
            ++ranked;
            if (row.backend != "copy" && ratio_of(cost, best[gauge]).value_or(0) < 1)
                best[gauge] = cost;
        }
        if (ranked < 2) best[gauge].reset();
    }
    return best;
}

void rank(std::vector<Row>& rows, const Costs& best) {
    for (Row& row : rows) {
        if (row.has_failed()) continue;
        std::vector<double> ratios;
        for (std::size_t gauge = 0; gauge < best.size(); ++gauge) {
            if (const auto ratio = ratio_of(row.costs[gauge], best[gauge]))
                ratios.push_back(*ratio);
        }
        row.ratio = geometric_mean(ratios).value_or(unranked);
    }
    std::ranges::sort(rows, {}, [](const Row& row) { return std::pair(row.ratio, row.position); });
}

/// The worst outcome, and how many of the records have it unless all do.
std::string verdict_of(const Row& row) {
    constexpr std::array words{"CRASHED", "TIMEOUT",   "FAILED", "excused",
                               "passed",  "unchecked", "listed", "skipped"};
    const Outcome worst = std::ranges::min(row.entries, {}, &Entry::outcome)->outcome;
    const auto count = std::ranges::count_if(row.entries, [&](const Entry* entry) {
        return entry->outcome <= std::max(worst, Outcome::failed);
    });
    const char* const word = words.at(static_cast<std::size_t>(worst));
    return count == std::ssize(row.entries)
               ? word
               : fmt::format("{} {}/{}", word, count, row.entries.size());
}

Cell largest(const Row& row, std::optional<double> Entry::* error) {
    const std::optional<double> value = std::ranges::max(row.entries, {}, error)->*error;
    return {value ? fmt::format("{:.2g}", *value) : ""};
}

/// The worst error in ulp and its input, and the worst absolute and relative errors.
std::vector<Cell> errors_of(const Row& row, const Block& block) {
    const std::string_view unmeasured =
        std::ranges::max(row.entries, {}, &Entry::unmeasured)->unmeasured;
    if (!unmeasured.empty()) return {{std::string(unmeasured)}, {}, {}, {}};
    const Entry& worst = *std::ranges::max(row.entries, {}, &Entry::ulp);
    return {{worst.ulp && block.priced ? three_digits(*worst.ulp) : ""},
            {worst.worst_input ? fmt::format("{:.9g}", *worst.worst_input) : ""},
            largest(row, &Entry::absolute),
            largest(row, &Entry::relative)};
}

std::vector<Cell> cells_of(const Row& row, const Block& block, const Costs& best) {
    std::vector<Cell> cells = errors_of(row, block);
    cells.insert(cells.begin(), {verdict_of(row)});
    for (std::size_t gauge = 0; gauge < best.size(); ++gauge) {
        Cell& cell = cells.emplace_back();
        const std::optional<Cost>& cost = row.costs[gauge];
        if (!cost) continue;
        const bool wins = best.size() > 1 && ratio_of(cost, best[gauge]) == 1 && !row.has_failed();
        cell.text = (wins ? "*" : "") +
                    three_digits(cost->value / static_cast<double>(block.priced->elements));
    }
    if (row.ratio == unranked) {
        cells.emplace_back();
    } else {
        cells.push_back({row.ratio == 1 ? "best" : fmt::format("{:.2f}x", row.ratio)});
    }
    return cells;
}

Table table_of(const Run& run, const Entries& entries, const Blocks& blocks,
               const BackendLabels& labels) {
    Table table{.columns = {{.key = "case", .overflow = Overflow::above},
                            {.key = "backend", .overflow = Overflow::above_at_last},
                            {"verdict"},
                            {"ulp", Kind::number, "worst"},
                            {"at_input", Kind::number},
                            {"absolute", Kind::number, "worst"},
                            {"relative", Kind::number, "worst"}}};
    for (const Gauge& gauge : entries.gauges) {
        table.columns.push_back({.kind = Kind::number,
                                 .group = fmt::format("{}/element", unit_name(gauge.unit)),
                                 .heading = entries.heading_of(gauge)});
    }
    table.columns.push_back({"vs_best", Kind::number});
    for (const Block& block : blocks.list) {
        std::vector<Row> rows = rows_of(block, entries);
        const Costs best = best_costs(rows, entries.gauges, run);
        rank(rows, best);
        for (const Row& row : rows) {
            std::vector<Cell>& cells = table.rows.emplace_back(cells_of(row, block, best));
            cells.insert(cells.begin(), {{&row == &rows.front() ? block.label : ""},
                                         {labels.by_name.at(row.backend)}});
        }
    }
    return table;
}

std::vector<std::string> notes_on(const Run& run, const Entries& entries, const Blocks& blocks) {
    std::set<Unit> units;
    bool folds_costs = false;
    for (const Block& block : blocks.list) {
        if (block.priced == nullptr) continue;
        for (const Entry& entry : block.priced->entries) {
            if (entry.cost) units.insert(entry.cost->unit);
            folds_costs = folds_costs || (entry.cost && block.cases.size() > 1);
        }
    }
    std::vector<std::string> notes;
    if (folds_costs) notes.emplace_back("Of several shapes, the cost is that of the largest.");
    if (units.contains(Unit::emulated_nanoseconds)) {
        notes.emplace_back(
            "Emulated time says nothing about hardware: --mode=M models real cores.");
    }
    if (units.contains(Unit::nanoseconds) && !is_sampled(run)) {
        notes.emplace_back("Each time is of one cold call: --mode=CP takes many.");
    }
    if (units.contains(Unit::cycles))
        notes.emplace_back("Modelled cycles are for data in the L1 cache.");
    if (units.contains(Unit::instructions)) {
        notes.emplace_back("Instructions are shown where cycles are lacking, and are not ranked.");
    }
    notes.insert(notes.end(), entries.model_notes.begin(), entries.model_notes.end());
    return notes;
}

}  // namespace

std::string draw_table(const Run& run, const Entries& entries) {
    if (entries.cases.empty()) return {};
    const bool measures = is_sampled(run) || run.mode == "M" || run.mode == "A";
    const Blocks blocks = fold(entries.cases, measures);
    const BackendLabels labels = label_backends(entries.backends);
    const auto line = [](const std::string& words) { return wrapped(printable(words)); };

    std::string text;
    if (!blocks.shared.empty()) text += line(blocks.shared);
    const auto has_shared = [&](const std::string& name) {
        return name.starts_with(labels.shared);
    };
    if (!labels.shared.empty()) {
        const bool is_of_all = std::ranges::all_of(entries.backends, has_shared);
        text += line((is_of_all ? "backend: " : "variants of: ") + labels.shared);
    }
    text += to_text(table_of(run, entries, blocks, labels));
    for (const std::string& entry : labels.legend) text += line(entry);
    for (const std::string& note : notes_on(run, entries, blocks)) text += line(note);
    return text + draw_shares(entries, labels) + draw_loops(blocks, labels);
}

}  // namespace benchrvv::results

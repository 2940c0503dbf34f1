#include "driver/results/table/table.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "driver/results/escape.hpp"
#include "driver/results/sheet.hpp"
#include "driver/results/table/blocks.hpp"
#include "driver/results/table/loops.hpp"
#include "driver/results/table/rows.hpp"
#include "driver/results/table/shares.hpp"

namespace benchrvv::results {
namespace {

using Kind = Column::Kind;
using Overflow = Column::Overflow;

/// For each gauge, the least cost of two or more rivals. A wrong kernel is no rival, and nor
/// is `copy`, which computes nothing. Instructions do not tell which kernel is faster, and nor does
/// the emulated time of a run that did not ask for times.
Costs best_costs(const std::vector<Row>& rows, const std::vector<Gauge>& gauges, const Run& run) {
    Costs best(gauges.size());
    for (std::size_t gauge = 0; gauge < gauges.size(); ++gauge) {
        if (gauges[gauge].unit == Unit::instructions) continue;
        if (gauges[gauge].unit == Unit::emulated_nanoseconds && !run.is_sampled()) continue;
        int ranked = 0;
        for (const Row& row : rows) {
            const std::optional<Cost>& cost = row.costs[gauge];
            if (!cost || row.has_failed()) continue;
            ++ranked;
            if (!row.entries.front()->only_copies && ratio_of(cost, best[gauge]).value_or(0) < 1)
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
    cells.push_back({change_of(row)});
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
    table.columns.insert(table.columns.end(),
                         {{"vs_best", Kind::number}, {"change", Kind::number}});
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
    // A project's table has said this for all its kernels, unless it shows no costs.
    if (run.project.empty() || !(run.is_sampled() || run.mode == "M"))
        std::ranges::move(notes_on_units(units, run), std::back_inserter(notes));
    notes.insert(notes.end(), entries.model_notes.begin(), entries.model_notes.end());
    return notes;
}

}  // namespace

std::vector<std::string> notes_on_units(const std::set<Unit>& units, const Run& run) {
    std::vector<std::string> notes;
    if (units.contains(Unit::emulated_nanoseconds)) {
        notes.emplace_back(
            "Emulated time says nothing about hardware: --mode=M models real cores.");
    }
    if (units.contains(Unit::nanoseconds) && !run.is_sampled()) {
        notes.emplace_back("Each time is of one cold call: --mode=CP takes many.");
    }
    if (units.contains(Unit::cycles))
        notes.emplace_back("Modelled cycles are for data in the L1 cache.");
    if (units.contains(Unit::instructions)) {
        notes.emplace_back("Instructions are shown where cycles are lacking, and are not ranked.");
    }
    return notes;
}

std::string draw_table(const Run& run, const Entries& entries) {
    if (entries.cases.empty()) return {};
    const bool measures = run.is_sampled() || run.mode == "M" || run.mode == "A";
    const Blocks blocks = fold(entries.cases, measures);
    const BackendLabels labels = label_backends(entries.backends);
    const auto line = [](const std::string& words) { return wrapped(printable(words)); };

    std::string text;
    if (!blocks.shared.empty()) text += line(blocks.shared);
    const auto has_shared = [&](const std::string& name) {
        return name.starts_with(labels.shared);
    };
    // A project's kernel has its name above its table.
    if (!labels.shared.empty() && run.project.empty()) {
        const bool is_of_all = std::ranges::all_of(entries.backends, has_shared);
        text += line((is_of_all ? "backend: " : "variants of: ") + labels.shared);
    }
    text += to_text(table_of(run, entries, blocks, labels));
    for (const std::string& entry : labels.legend) text += line(entry);
    for (const std::string& note : notes_on(run, entries, blocks)) text += line(note);
    return text + draw_shares(entries, labels) + draw_loops(blocks, labels);
}

}  // namespace benchrvv::results

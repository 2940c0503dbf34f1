#include "driver/results/table/overview.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/results/escape.hpp"
#include "driver/results/sheet.hpp"
#include "driver/results/table/rows.hpp"
#include "driver/results/table/table.hpp"

namespace benchrvv::results {
namespace {

/// A column of costs is left out before a name of this length has to leave its row.
constexpr std::size_t ordinary_name = 24;

/// One kernel, or one variant of it, over all its cases.
struct KernelRow {
    Row row;
    /// The case whose cost is shown; null if there is none.
    const CaseEntries* priced = nullptr;
    std::string change;
    /// How many times as fast as its reference it is, by the first column of costs.
    std::string speedup;
};

/// The largest case that has a cost, since a call's fixed overhead says least there.
const CaseEntries* priced_case(const Entries& entries) {
    const CaseEntries* largest = nullptr;
    for (const CaseEntries& each : entries.cases) {
        const auto has_cost = [](const Entry& entry) { return entry.cost.has_value(); };
        const bool is_larger = each.elements > (largest == nullptr ? 0 : largest->elements);
        if (is_larger && std::ranges::any_of(each.entries, has_cost)) largest = &each;
    }
    return largest;
}

/// All kernels' columns of costs, without cases. The lone time of a check is no cost.
Entries gauges_of(const Named<Entries>& kernels, const Run& run) {
    Entries all;
    for (const auto& [name, entries] : kernels) {
        for (const Gauge& gauge : entries.gauges) {
            if (run.is_sampled() || !is_time(gauge.unit)) all.add(gauge);
        }
    }
    return all;
}

/// A reference that has passed needs no row of its own, and this gives its costs.
std::vector<std::optional<Cost>> take_reference(std::vector<Row>& rows) {
    const auto found = std::ranges::find_if(rows, [](const Row& row) {
        return std::ranges::all_of(row.entries, [](const Entry* entry) {
            return entry->is_reference && !entry->has_failed();
        });
    });
    if (found == rows.end()) return {};
    const std::vector<std::optional<Cost>> costs = found->costs;
    rows.erase(found);
    return costs;
}

std::string speedup_over(const std::vector<std::optional<Cost>>& reference, const Row& row) {
    if (reference.empty() || !reference.front() || !row.costs.front() ||
        row.costs.front()->value <= 0)
        return {};
    return three_digits(reference.front()->value / row.costs.front()->value) + "x";
}

std::vector<KernelRow> kernel_rows(const Named<Entries>& kernels, const Run& run,
                                   const std::vector<Gauge>& gauges) {
    const Revision revision = run.against.value_or(Revision());
    std::vector<KernelRow> rows;
    for (const auto& [name, entries] : kernels) {
        Block block{.priced = gauges.empty() ? nullptr : priced_case(entries)};
        for (const CaseEntries& each : entries.cases) block.cases.push_back(&each);
        std::vector<Row> own = rows_of(block, {.backends = entries.backends, .gauges = gauges});
        const std::vector<std::optional<Cost>> of_reference = take_reference(own);
        for (const Row& row : own) {
            const bool is_new = std::ranges::count(revision.added, row.backend) > 0;
            const bool lacks_base = revision.unbuildable.contains(row.backend);
            rows.push_back({row, block.priced,
                            is_new       ? "new"
                            : lacks_base ? "no base"
                                         : change_of(row),
                            speedup_over(of_reference, row)});
        }
    }
    return rows;
}

/// In the first of the measures that the kernel's contract uses.
std::string worst_error_of(const Row& row) {
    const auto worst = [&](auto error) { return std::ranges::max(row.entries, {}, error)->*error; };
    if (!worst(&Entry::unmeasured).empty()) return std::string(worst(&Entry::unmeasured));
    if (const auto ulp = worst(&Entry::ulp))
        return (*ulp < 1e5 ? three_digits(*ulp) : fmt::format("{:.0e}", *ulp)) + " ulp";
    if (const auto error = worst(&Entry::absolute)) return fmt::format("{:.2g} abs", *error);
    if (const auto error = worst(&Entry::relative)) return fmt::format("{:.2g} rel", *error);
    return {};
}

/// With the first `shown` of the gauges, and as yet without the kernels' names.
Table kernel_table(const std::vector<KernelRow>& rows, const Entries& all, std::size_t shown) {
    constexpr auto number = Column::Kind::number;
    Table table{.columns = {{"kernel"}, {"verdict"}, {"worst_error", number}, {"shape", number}}};
    for (std::size_t gauge = 0; gauge < shown; ++gauge) {
        table.columns.push_back(
            {.kind = number,
             .group = fmt::format("{}/element", unit_name(all.gauges[gauge].unit)),
             .heading = all.heading_of(all.gauges[gauge])});
    }
    table.columns.push_back({"vs_reference", number});
    table.columns.push_back({"change", number});
    for (const auto& [row, priced, change, speedup] : rows) {
        std::vector<Cell>& cells = table.rows.emplace_back(1, Cell{"?"});
        cells.insert(cells.end(), {{verdict_of(row)},
                                   {worst_error_of(row)},
                                   {priced == nullptr ? "" : priced->parts.descriptor}});
        for (std::size_t gauge = 0; gauge < shown; ++gauge) {
            const std::optional<Cost>& cost = row.costs[gauge];
            cells.push_back(
                {cost ? three_digits(cost->value / static_cast<double>(priced->elements)) : ""});
        }
        cells.insert(cells.end(), {{speedup}, {change}});
    }
    return table;
}

/// What the other columns leave of a terminal's width.
std::size_t room_for_names(const Table& table) {
    const std::size_t others = width_of(table) - table.columns.front().key.size();
    return terminal_width - std::min(others, terminal_width);
}

std::string draw_kernels(const Named<Entries>& kernels, const Run& run) {
    const Entries all = gauges_of(kernels, run);
    const std::vector<KernelRow> rows = kernel_rows(kernels, run, all.gauges);
    std::size_t longest = 0;
    for (const KernelRow& each : rows) longest = std::max(longest, each.row.backend.size());

    std::size_t shown = all.gauges.size();
    Table table = kernel_table(rows, all, shown);
    while (shown > 1 && room_for_names(table) < std::min(longest, ordinary_name))
        table = kernel_table(rows, all, --shown);
    table.columns.front().widest = room_for_names(table);
    for (std::size_t index = 0; index < rows.size(); ++index)
        table.rows[index].front().text = rows[index].row.backend;

    std::string text = to_text(std::move(table));
    if (shown < all.gauges.size()) {
        text += wrapped(fmt::format("{} of {} columns of costs fit: -v shows them all.", shown,
                                    all.gauges.size()));
    }
    std::set<Unit> units;
    for (const Gauge& gauge : all.gauges) units.insert(gauge.unit);
    for (const std::string& note : notes_on_units(units, run)) text += wrapped(note);
    return text;
}

}  // namespace

void Overview::add(const Record& record) {
    // A kernel's cases follow each other.
    if (kernels_.empty() || kernels_.back().first != record.kernel)
        kernels_.emplace_back(record.kernel, Entries());
    kernels_.back().second.add(record);
}

std::string Overview::draw(const Run& run, bool in_detail) const {
    if (kernels_.empty()) return {};
    if (kernels_.front().first.empty()) return draw_table(run, kernels_.front().second);
    std::string text = draw_kernels(kernels_, run);
    if (!in_detail) return text;
    for (const auto& [name, entries] : kernels_)
        text += '\n' + wrapped(printable("kernel " + name)) + draw_table(run, entries);
    return text + '\n';
}

}  // namespace benchrvv::results

#include "driver/results/table/shares.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "driver/results/escape.hpp"
#include "driver/results/sheet.hpp"

namespace benchrvv::results {
namespace {

using Kind = Column::Kind;
using Overflow = Column::Overflow;

/// The N of `*N`. In a batch file the name may stand in double quotes.
std::optional<std::uint32_t> count_in(std::string_view name) {
    if (name.ends_with('"')) name.remove_suffix(1);
    const std::size_t star = name.rfind('*');
    if (star == std::string_view::npos) return {};
    const std::string digits(name.substr(star + 1));
    std::uint32_t count = 0;
    const char* const end = digits.data() + digits.size();
    const auto [rest, error] = std::from_chars(digits.data(), end, count);
    return error == std::errc() && rest == end ? std::optional(count) : std::nullopt;
}

/// Of all the calls that the case stands for. Nothing if it failed or has no time.
std::optional<double> microseconds_of(const CaseEntries& each, const std::string& backend,
                                      const Gauge& gauge) {
    for (const Entry& entry : each.entries) {
        if (entry.backend == backend && gauge.reads(entry) && entry.nanoseconds &&
            !entry.has_failed())
            return *entry.nanoseconds / 1000 * count_in(each.name).value_or(1);
    }
    return {};
}

/// Adds a gauge's two columns to a table that has a row for each case, and one for the total.
void add_columns(Table& table, const Entries& entries, const std::string& backend,
                 const Gauge& gauge) {
    double total = 0;
    std::size_t timed = 0;
    for (const CaseEntries& each : entries.cases) {
        const auto time = microseconds_of(each, backend, gauge);
        total += time.value_or(0);
        timed += time ? 1 : 0;
    }
    if (total <= 0) return;

    const char* const kind = gauge.unit == Unit::nanoseconds ? ""
                             : is_time(gauge.unit)           ? "emulated "
                                                             : "modelled ";
    const std::string group = fmt::format("{}microseconds", kind);
    table.columns.push_back({"", Kind::number, group, entries.heading_of(gauge)});
    table.columns.push_back({"share", Kind::number, group});
    for (std::size_t index = 0; index < entries.cases.size(); ++index) {
        const auto time = microseconds_of(entries.cases[index], backend, gauge);
        table.rows[index].push_back({time ? three_digits(*time) : "-"});
        table.rows[index].push_back({time ? fmt::format("{:.0f}%", 100 * *time / total) : ""});
    }
    // A sum that lacks a case must not pass for the whole.
    const bool is_whole = timed == entries.cases.size();
    table.rows.back().push_back({(is_whole ? "" : ">") + three_digits(total)});
    table.rows.back().push_back({"100%"});
}

Table share_table(const Entries& entries, const std::string& backend) {
    Table table{.columns = {{.key = "case", .overflow = Overflow::above}, {"count", Kind::number}}};
    for (const CaseEntries& each : entries.cases) {
        const std::string name = each.name.empty() ? each.parts.descriptor : each.name;
        table.rows.push_back({{fmt::format("{} {}", each.driver, name)},
                              {std::to_string(count_in(each.name).value_or(1))}});
    }
    table.rows.push_back({{"total"}, {}});
    for (const Gauge& gauge : entries.gauges) add_columns(table, entries, backend, gauge);
    return table;
}

}  // namespace

std::string draw_shares(const Entries& entries, const BackendLabels& labels) {
    const auto is_counted = [](const CaseEntries& each) { return count_in(each.name).has_value(); };
    if (entries.gauges.empty() || std::ranges::none_of(entries.cases, is_counted)) return {};
    std::string text;
    for (const std::string& backend : entries.backends) {
        Table table = share_table(entries, backend);
        if (table.columns.back().key != "share") continue;
        const std::string& label = labels.by_name.at(backend);
        text += '\n' + (label.empty() ? "" : wrapped(printable("backend: " + label))) +
                to_text(std::move(table));
    }
    if (text.empty()) return "There is no total: the model gave no time for these cases.\n";
    return text + wrapped(
                      "The total leaves out every layer without a figure above: matrix products, "
                      "convolutions and embeddings have no driver here. Each call counts as if "
                      "it ran alone, with its tensors in the nearest cache that holds them.",
                      0);
}

}  // namespace benchrvv::results

#include "driver/results/sheet.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "driver/results/escape.hpp"
#include "driver/results/labels.hpp"

namespace benchrvv::results {
namespace {

using Strings = std::vector<std::string>;

std::string spaced(std::string key) {
    std::ranges::replace(key, '_', ' ');
    return key;
}

std::string summary_line(const Sheet& sheet, bool with_zeros = true) {
    Strings counts;
    for (const auto& [key, count] : sheet.summary) {
        if (with_zeros || count > 0) counts.push_back(fmt::format("{} {}", count, spaced(key)));
    }
    return fmt::format("{}", fmt::join(counts, ", "));
}

std::string markdown_table(const Table& table) {
    Strings headings;
    Strings rules;
    for (const Column& column : table.columns) {
        headings.push_back(
            markdown_text(column.group + (column.group.empty() ? "" : " ") + column.title()));
        rules.emplace_back(column.kind == Column::Kind::number ? "---:" : "---");
    }
    std::string text =
        fmt::format("| {} |\n| {} |\n", fmt::join(headings, " | "), fmt::join(rules, " | "));
    for (const auto& row : table.rows) {
        Strings cells;
        for (std::size_t index = 0; index < row.size(); ++index) {
            cells.push_back(table.columns[index].kind == Column::Kind::code
                                ? markdown_cell(markdown_code(row[index].text))
                                : markdown_text(row[index].text));
        }
        text += fmt::format("| {} |\n", fmt::join(cells, " | "));
    }
    return text;
}

Json json_row(const std::vector<Column>& columns, const std::vector<Cell>& row) {
    Json object = Json::object();
    for (std::size_t index = 0; index < row.size(); ++index) {
        const Column& column = columns[index];
        const Cell& cell = row[index];
        const std::string& text = cell.in_full.empty() ? cell.text : cell.in_full;
        if (text.empty()) continue;
        Json& owner = column.group.empty() ? object : object[column.group];
        owner[column.key] = cell.number ? json_number(*cell.number) : Json(text);
    }
    return object;
}

}  // namespace

std::string Column::title() const {
    return heading.empty() ? spaced(key) : heading;
}

Table without_empty_columns(Table table) {
    for (auto index = std::ssize(table.columns) - 1; index >= 0; --index) {
        const auto filled = [&](const auto& row) { return !row[index].text.empty(); };
        if (std::ranges::any_of(table.rows, filled)) continue;
        table.columns.erase(table.columns.begin() + index);
        for (auto& row : table.rows) row.erase(row.begin() + index);
    }
    return table;
}

std::string three_digits(double value) {
    if (value == 0) return "0";
    if (!(value >= 0.01 && value < 1e7)) return fmt::format("{:.3g}", value);
    const int decimals = value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0;
    return fmt::format("{:.{}f}", value, decimals);
}

std::string to_text(const Sheet& sheet, bool fit) {
    std::string text;
    for (Table table : sheet.tables) {
        for (Column& column : table.columns) {
            if (!fit) column.overflow = Column::Overflow::stay;
        }
        if (!table.rows.empty()) text += to_text(std::move(table)) + '\n';
    }
    std::string words;
    for (const std::string& note : sheet.notes) words += fmt::format("note: {}\n", printable(note));
    words += summary_line(sheet, !fit) + '\n';
    return text + (fit ? fitted(words) : words);
}

std::string to_markdown(const Sheet& sheet) {
    std::string text = fmt::format("**{}**\n", summary_line(sheet));
    if (!sheet.notes.empty()) text += '\n';
    for (const std::string& note : sheet.notes) text += fmt::format("- {}\n", markdown_text(note));
    for (const Table& table : sheet.tables) {
        if (!table.rows.empty()) text += '\n' + markdown_table(without_empty_columns(table));
    }
    return text;
}

std::string to_json(const Sheet& sheet) {
    Json document;
    for (const Table& table : sheet.tables) {
        Json& rows = document[table.key] = Json::array();
        for (const auto& row : table.rows) rows.push_back(json_row(table.columns, row));
    }
    document["notes"] = sheet.notes;
    Json& counts = document["summary"] = Json::object();
    for (const auto& [key, count] : sheet.summary) counts[key] = count;
    return to_line(document) + '\n';
}

}  // namespace benchrvv::results

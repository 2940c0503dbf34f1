#include "driver/results/compare/sheet.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "driver/results/escape.hpp"
#include "driver/results/record.hpp"

namespace benchrvv::results {
namespace {

using Strings = std::vector<std::string>;

std::string spaced(std::string key) {
    std::ranges::replace(key, '_', ' ');
    return key;
}

std::string heading_of(const Column& column) {
    return column.heading.empty() ? spaced(column.key) : column.heading;
}

std::string summary_line(const Sheet& sheet) {
    Strings counts;
    for (const auto& [key, count] : sheet.summary) {
        counts.push_back(fmt::format("{} {}", count, spaced(key)));
    }
    return fmt::format("{}", fmt::join(counts, ", "));
}

/// A column that is empty in every row is of no use to people.
Table without_empty_columns(Table table) {
    for (auto index = std::ssize(table.columns) - 1; index >= 0; --index) {
        const auto filled = [&](const auto& row) { return !row[index].text.empty(); };
        if (std::ranges::any_of(table.rows, filled)) continue;
        table.columns.erase(table.columns.begin() + index);
        for (auto& row : table.rows) row.erase(row.begin() + index);
    }
    return table;
}

/// The groups, if there are any, then the headings and the rows.
std::vector<Strings> text_lines(const Table& table) {
    std::vector<Strings> lines(2);
    for (const Column& column : table.columns) {
        const bool last_of_group =
            &column == &table.columns.back() || (&column)[1].group != column.group;
        lines[0].push_back(last_of_group ? printable(column.group) : "");
        lines[1].push_back(printable(heading_of(column)));
    }
    if (std::ranges::all_of(lines[0], &std::string::empty)) lines.erase(lines.begin());
    for (const auto& row : table.rows) {
        Strings& line = lines.emplace_back();
        for (const Cell& cell : row) line.push_back(printable(cell.text));
    }
    return lines;
}

std::string text_table(const Table& table) {
    const std::vector<Strings> lines = text_lines(table);
    std::vector<std::size_t> widths(table.columns.size());
    for (const Strings& line : lines) {
        std::ranges::transform(line, widths, widths.begin(), [](const auto& text, auto width) {
            return std::max(text.size(), width);
        });
    }
    std::string text;
    for (const Strings& line : lines) {
        for (std::size_t index = 0; index < line.size(); ++index) {
            text += table.columns[index].kind == Column::Kind::number
                        ? fmt::format("{:>{}}  ", line[index], widths[index])
                        : fmt::format("{:<{}}  ", line[index], widths[index]);
        }
        text.erase(text.find_last_not_of(' ') + 1).append("\n");
    }
    return text;
}

std::string markdown_table(const Table& table) {
    Strings headings;
    Strings rules;
    for (const Column& column : table.columns) {
        headings.push_back(
            markdown_text(column.group + (column.group.empty() ? "" : " ") + heading_of(column)));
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

std::string json_row(const std::vector<Column>& columns, const std::vector<Cell>& row) {
    Strings members;
    Strings grouped;
    for (std::size_t index = 0; index < row.size(); ++index) {
        const Column& column = columns[index];
        if (const Cell& cell = row[index]; !cell.text.empty()) {
            (column.group.empty() ? members : grouped)
                .push_back(cell.number
                               ? fmt::format("\"{}\":{}", column.key, *cell.number)
                               : fmt::format("\"{}\":{}", column.key, json_string(cell.text)));
        }
        if (!grouped.empty() &&
            (index + 1 == row.size() || columns[index + 1].group != column.group)) {
            members.push_back(
                fmt::format("{}:{{{}}}", json_string(column.group), fmt::join(grouped, ",")));
            grouped.clear();
        }
    }
    return fmt::format("\n{{{}}}", fmt::join(members, ","));
}

}  // namespace

std::string to_text(const Sheet& sheet) {
    std::string text;
    for (const Table& table : sheet.tables) {
        if (!table.rows.empty()) text += text_table(without_empty_columns(table)) + '\n';
    }
    for (const std::string& note : sheet.notes) text += fmt::format("note: {}\n", printable(note));
    return text + summary_line(sheet) + '\n';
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
    std::string text = "{";
    for (const Table& table : sheet.tables) {
        Strings rows;
        for (const auto& row : table.rows) rows.push_back(json_row(table.columns, row));
        text += fmt::format("\"{}\":[{}],\n", table.key, fmt::join(rows, ","));
    }
    Strings notes;
    for (const std::string& note : sheet.notes) notes.push_back(json_string(note));
    Strings counts;
    for (const auto& [key, count] : sheet.summary)
        counts.push_back(fmt::format("\"{}\":{}", key, count));
    return text + fmt::format("\"notes\":[{}],\n\"summary\":{{{}}}}}\n", fmt::join(notes, ","),
                              fmt::join(counts, ","));
}

}  // namespace benchrvv::results

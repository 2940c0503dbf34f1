// Lays a `Table` out for a terminal.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "driver/results/escape.hpp"
#include "driver/results/labels.hpp"
#include "driver/results/sheet.hpp"

namespace benchrvv::results {
namespace {

using Overflow = Column::Overflow;

constexpr std::size_t gap = 2;

/// A column that has a place in the grid.
struct Slot {
    std::size_t column = 0;
    /// The position after its last letter.
    std::size_t end = 0;
    std::size_t width = 0;
};

std::string group_heading(const Column& column) {
    return printable(column.group_heading.empty() ? column.group : column.group_heading);
}

bool ends_group(const Table& table, const std::vector<Slot>& slots, std::size_t index) {
    const std::string& group = table.columns[slots[index].column].group;
    return !group.empty() &&
           (index + 1 == slots.size() || table.columns[slots[index + 1].column].group != group);
}

/// A group's heading ends with its last column. It may reach back over any other columns, but not
/// over the heading before it.
void place(const Table& table, std::vector<Slot>& slots, std::size_t indent) {
    std::size_t start = indent;
    std::size_t heading_start = 0;
    for (std::size_t index = 0; index < slots.size(); ++index) {
        Slot& slot = slots[index];
        slot.end = start + slot.width;
        if (ends_group(table, slots, index)) {
            const std::size_t length = group_heading(table.columns[slot.column]).size();
            slot.end = std::max(slot.end, heading_start + length);
            heading_start = slot.end + gap;
        }
        start = slot.end + gap;
    }
}

/// Takes columns out of the grid, as far as they allow it, until it fits.
std::vector<Slot> slots_of(const Table& table) {
    std::vector<Slot> slots;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t width = table.columns[column].title().size();
        for (const auto& row : table.rows) {
            const std::size_t length = row[column].text.size();
            if (length <= table.columns[column].widest) width = std::max(width, length);
        }
        slots.push_back({.column = column, .width = width});
    }
    place(table, slots, 0);
    const auto overflow = [&](const Slot& slot) { return table.columns[slot.column].overflow; };
    while (slots.size() > 1 && slots.back().end > terminal_width) {
        const auto first = std::ranges::min_element(slots, {}, overflow);
        if (overflow(*first) == Overflow::stay) break;
        if (overflow(*first) == Overflow::drop) {
            std::erase_if(slots,
                          [&](const Slot& slot) { return overflow(slot) == Overflow::drop; });
        } else {
            slots.erase(first);
        }
        place(table, slots, gap);
    }
    return slots;
}

void put_before(std::string& line, std::size_t end, const std::string& text) {
    line.resize(std::max(line.size(), end - std::min(end, text.size())), ' ');
    line += text;
}

std::string grid_line(const Table& table, const std::vector<Slot>& slots, const auto& text_of) {
    std::string line;
    for (const Slot& slot : slots) {
        std::string text = printable(text_of(slot.column));
        if (table.columns[slot.column].kind != Column::Kind::number) text.resize(slot.width, ' ');
        put_before(line, slot.end, text);
    }
    return line.erase(line.find_last_not_of(' ') + 1) + '\n';
}

/// The cells of a row that have no place in the grid and go to this `side` of it.
std::string lines_beside(const Table& table, const std::vector<Slot>& slots,
                         const std::vector<Cell>& row, Overflow side, std::size_t indent) {
    std::string text;
    for (std::size_t column = 0; column < row.size(); ++column) {
        if (table.columns[column].overflow != side) continue;
        if (row[column].text.empty() || std::ranges::count(slots, column, &Slot::column) > 0)
            continue;
        text += wrapped(std::string(indent, ' ') + printable(row[column].text), indent + 2 * gap);
    }
    return text;
}

}  // namespace

std::size_t width_of(Table table) {
    const std::vector<Slot> slots = slots_of(without_empty_columns(std::move(table)));
    return slots.empty() ? 0 : slots.back().end;
}

std::string to_text(Table table) {
    table = without_empty_columns(std::move(table));
    const std::vector<Slot> slots = slots_of(table);
    std::string text;
    for (std::size_t index = 0; index < slots.size(); ++index) {
        if (!ends_group(table, slots, index)) continue;
        put_before(text, slots[index].end, group_heading(table.columns[slots[index].column]));
    }
    if (!text.empty()) text += '\n';
    text += grid_line(table, slots, [&](auto column) { return table.columns[column].title(); });
    std::string heading;
    for (auto& row : table.rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (row[column].text.size() > table.columns[column].widest)
                text += wrapped(printable(std::exchange(row[column].text, "")));
        }
        // Rows of one case share its line.
        const std::string above = lines_beside(table, slots, row, Overflow::above, 0);
        if (above != std::exchange(heading, above)) text += above;
        text += lines_beside(table, slots, row, Overflow::above_at_last, 1);
        text += grid_line(table, slots, [&](auto column) { return row[column].text; });
        text += lines_beside(table, slots, row, Overflow::below, 2 * gap);
    }
    return text;
}

}  // namespace benchrvv::results

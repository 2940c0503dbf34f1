// Tables and notes, before they are text, Markdown or JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace benchrvv::results {

struct Column {
    enum class Kind : std::uint8_t {
        words,  ///< ours
        code,   ///< the user's or a backend's
        number,
    };

    /// What becomes of it in a table too wide for a terminal. Columns leave in this order.
    enum class Overflow : std::uint8_t { below, above, drop, above_at_last, stay };

    /// Its name in JSON, and with spaces for underscores its heading.
    std::string key;
    Kind kind = Kind::words;
    /// Columns of one group make one JSON object, and have it before their headings.
    std::string group;
    /// For people, when it is not the key.
    std::string heading;
    /// For a terminal, when the group's own name is too long.
    std::string group_heading;
    Overflow overflow = Overflow::stay;
    /// For a terminal: a longer cell gets a line of its own, above the rest of its row.
    std::size_t widest = std::string::npos;

    [[nodiscard]] std::string title() const;
};

struct Cell {
    /// Empty for an absent value.
    std::string text;
    /// What JSON gets instead, if either is set.
    std::optional<double> number;
    std::string in_full;
};

struct Table {
    std::string key;
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows;
};

struct Sheet {
    std::vector<Table> tables;
    std::vector<std::string> notes;
    std::vector<std::pair<std::string, std::int64_t>> summary;
    int exit_status = 0;
};

/// A column that is empty in every row is of no use to people.
Table without_empty_columns(Table table);

/// As in `0.312`, `12.3`, `4800` and `1.68e+07`.
std::string three_digits(double value);

/// On a terminal, once the columns that may leave a table too wide for it have left.
std::size_t width_of(Table table);

std::string to_text(Table table);
/// Unless it is to `fit` a terminal, each row and each note is one line, for grep.
std::string to_text(const Sheet& sheet, bool fit);
std::string to_markdown(const Sheet& sheet);
std::string to_json(const Sheet& sheet);

}  // namespace benchrvv::results

// What `compare` prints, before it is text, Markdown or JSON.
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

    /// Its name in JSON, and with spaces for underscores its heading.
    std::string key;
    Kind kind = Kind::words;
    /// Columns of one group make one JSON object, and have it before their headings.
    std::string group;
    /// For people, when it is not the key.
    std::string heading;
};

struct Cell {
    /// Empty for an absent value.
    std::string text;
    /// What JSON gets instead.
    std::optional<double> number;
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

std::string to_text(const Sheet& sheet);
std::string to_markdown(const Sheet& sheet);
std::string to_json(const Sheet& sheet);

}  // namespace benchrvv::results

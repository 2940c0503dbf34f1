// Short names for cases, backends and cores, so that a table fits a terminal.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "driver/results/record.hpp"

namespace benchrvv::results {

inline constexpr std::size_t terminal_width = 80;

/// Breaks a line at its spaces, and ends it. Each line after the first starts with `indent` spaces.
std::string wrapped(std::string_view line, std::size_t indent = 2);

/// The same for each line of a message, except that a command stays whole, to be pasted.
std::string fitted(const std::string& lines);

/// A case's arguments in two parts. Cases with equal options form a series. An option that a
/// sweep varies counts as a part of the descriptor.
struct CaseParts {
    std::string options;
    std::string descriptor;
};

CaseParts parts_of(const Record& record);

/// `x60` for `spacemit-x60`, unless another of the `processors` would get that name too.
std::string short_processor(const std::string& processor,
                            const std::vector<std::string>& processors);

struct BackendLabels {
    /// What all names start with, or else the call of which some are variants.
    std::string shared;
    std::map<std::string, std::string> by_name;
    /// A line for each name that had to be cut, and so got a number.
    std::vector<std::string> legend;
};

BackendLabels label_backends(const std::vector<std::string>& names);

}  // namespace benchrvv::results

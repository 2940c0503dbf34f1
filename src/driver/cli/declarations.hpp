// What CLI11 is told about each option. It is plain data, so that one file includes CLI11.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "driver/cli/option_table.hpp"

namespace benchrvv::cli {

struct Declaration {
    std::string name;
    /// Empty for a flag, which means `true` when it has no value.
    std::string placeholder;
    std::string help;
    std::function<void(const std::string&)> apply;
    /// For completion.
    std::vector<std::string_view> names;
    /// The bounds of a whole number.
    std::optional<std::pair<std::int64_t, std::int64_t>> range;
    Scope scope = Scope::run;
    /// The value, in lower case, that changes nothing. Empty if every value changes something.
    std::string default_text;
    /// The heading in the help; empty to leave it out.
    std::string group;
};

/// Every option that belongs to no driver. Applying one changes `run`.
std::vector<Declaration> declare_program_options(RunOptions& run);
/// Whether the shards of one run must have the same text for a run-wide option. They must for any
/// new one, so that none is forgotten.
bool must_match_in_shards(std::string_view name);
/// Leaves `apply` to the caller.
Declaration declare_axis(const Axis& axis);

std::string program_description();
std::string program_footer();
std::string driver_description(const Family& family);
std::string driver_footer(const Family& family);

}  // namespace benchrvv::cli

// What the detailed table and a project's table have in common: a row, and its words.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "driver/results/table/blocks.hpp"

namespace benchrvv::results {

using Costs = std::vector<std::optional<Cost>>;

inline constexpr double unranked = std::numeric_limits<double>::infinity();

/// One backend in one block.
struct Row {
    std::string backend;
    /// Among the backends of the run. It orders those that are not ranked.
    std::size_t position = 0;
    std::vector<const Entry*> entries;
    /// For each gauge, the cost of the priced case, if it has one.
    Costs costs;
    /// The geometric mean, over the gauges, of its cost divided by the best one.
    double ratio = unranked;

    [[nodiscard]] bool has_failed() const {
        return std::ranges::any_of(entries, &Entry::has_failed);
    }
};

std::vector<Row> rows_of(const Block& block, const Entries& all);

/// The worst outcome, and how many of the records have it unless all do.
std::string verdict_of(const Row& row);

/// The worst change against the other revision, as in `+12.5%`. A `?` follows one that is in doubt.
std::string change_of(const Row& row);

}  // namespace benchrvv::results

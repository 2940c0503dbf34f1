#include "driver/results/table/rows.hpp"

#include <array>

#include <fmt/format.h>

namespace benchrvv::results {

std::vector<Row> rows_of(const Block& block, const Entries& all) {
    std::vector<Row> rows;
    for (const std::string& backend : all.backends) {
        Row row{.backend = backend, .position = rows.size(), .costs = Costs(all.gauges.size())};
        for (const CaseEntries* each : block.cases) {
            for (const Entry& entry : each->entries) {
                if (entry.backend != backend) continue;
                row.entries.push_back(&entry);
                if (each != block.priced || each->elements == 0) continue;
                for (std::size_t gauge = 0; gauge < all.gauges.size(); ++gauge) {
                    if (all.gauges[gauge].reads(entry)) row.costs[gauge] = entry.cost;
                }
            }
        }
        if (!row.entries.empty()) rows.push_back(std::move(row));
    }
    return rows;
}

std::string verdict_of(const Row& row) {
    constexpr std::array words{"NOT BUILT", "CRASHED",   "TIMEOUT", "FAILED", "excused",
                               "passed",    "unchecked", "listed",  "skipped"};
    const Outcome worst = std::ranges::min(row.entries, {}, &Entry::outcome)->outcome;
    if (worst == Outcome::unbuilt) return words.front();
    const auto is_slower = [](const Entry* entry) {
        return entry->against && entry->against->is_slower;
    };
    if (worst > Outcome::failed && std::ranges::any_of(row.entries, is_slower)) return "SLOWER";
    const auto count = std::ranges::count_if(row.entries, [&](const Entry* entry) {
        return entry->outcome <= std::max(worst, Outcome::failed);
    });
    const char* const word = words.at(static_cast<std::size_t>(worst));
    return count == std::ssize(row.entries)
               ? word
               : fmt::format("{} {}/{}", word, count, row.entries.size());
}

std::string change_of(const Row& row) {
    const Against* worst = nullptr;
    const auto gravity = [](const Against& each) { return std::pair(each.is_slower, each.ratio); };
    for (const Entry* entry : row.entries) {
        if (entry->against && (worst == nullptr || gravity(*entry->against) > gravity(*worst)))
            worst = &*entry->against;
    }
    if (worst == nullptr) return {};
    const std::string doubt = worst->verdict == "inconclusive" ? "?" : "";
    return worst->ratio ? as_change(*worst->ratio) + doubt : doubt;
}

}  // namespace benchrvv::results

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/results/compare/compare.hpp"
#include "driver/results/cost.hpp"
#include "driver/results/labels.hpp"
#include "driver/results/untested.hpp"

namespace benchrvv::results {
namespace {

using Kind = Column::Kind;
using Overflow = Column::Overflow;
using Names = std::vector<std::string>;

/// The base's and another backend's records for one case on one core or VLEN.
struct Pair {
    const Record* base = nullptr;
    const Record* other = nullptr;

    static std::optional<Cost> cost(const Record* record) {
        return record ? cost_of(*record) : std::nullopt;
    }
    std::optional<double> speedup() const { return ratio_of(cost(base), cost(other)); }
};

/// One case on one backend other than the base.
struct Line {
    const Record* first = nullptr;
    std::string backend;
    std::string base_implementation;
    std::map<std::string, Pair> by_target;
};

struct Grid {
    /// By their subjects. Each base comes before those that are held against it.
    Names backends;
    /// Of each backend that is no base itself. In a project, each kernel has its own.
    std::map<std::string, std::string> bases;
    bool is_of_project = false;
    BackendLabels labels;
    Names targets;
    /// By the index of the case, and the position of the backend.
    std::map<std::pair<std::int64_t, std::size_t>, Line> lines;

    /// Then the columns can have their names, and the rows need none.
    bool is_pair() const { return backends.size() == 2; }
    /// For the headings.
    std::string base_label() const {
        return is_of_project && !is_pair() ? "base" : labels.by_name.at(backends[0]);
    }
    /// People see the label, and scripts the whole name.
    Cell name_cell(const std::string& backend) const {
        return is_pair() ? Cell() : Cell{.text = labels.by_name.at(backend), .in_full = backend};
    }
    Column column_for(const std::string& target, std::string key, std::string heading,
                      Overflow overflow) const {
        return {std::move(key),
                Kind::number,
                target,
                std::move(heading),
                targets.size() > 1 ? short_processor(target, targets) : "",
                overflow};
    }
};

/// A name may have commas of its own, so the list cannot simply be split. Gives the backend that
/// `list` starts with, by its name, its label or its variant, and removes it.
std::optional<std::string> take_backend(std::string& list, const Names& present,
                                        const std::string& kernel) {
    std::optional<std::string> found;
    std::size_t length = 0;
    for (const auto& [name, label] : label_backends(present).by_name) {
        const std::string variant = Record{.kernel = kernel, .backend = name}.variant();
        for (const std::string& spelling : {name, label, variant}) {
            if (spelling.size() <= length || !(list + ',').starts_with(spelling + ',')) continue;
            found = name;
            length = spelling.size();
        }
    }
    list.erase(0, length + 1);
    return found;
}

/// The base comes first. It is empty unless `wanted` names different ones of those present.
Names choose_backends(const Names& present, const std::string& kernel, const std::string& wanted) {
    Names chosen;
    for (std::string rest = wanted; !rest.empty();) {
        const auto backend = take_backend(rest, present, kernel);
        if (!backend || std::ranges::count(chosen, *backend) > 0) return {};
        chosen.push_back(*backend);
    }
    if (chosen.size() > 1) return chosen;
    for (const std::string& backend : present) {
        if (std::ranges::count(chosen, backend) == 0) chosen.push_back(backend);
    }
    return chosen;
}

/// The subjects of each kernel that has several. Two kernels are no rivals, whatever their cases.
std::map<std::string, Names> rivals_in(const Results& results) {
    std::map<std::string, Names> rivals;
    for (const Record& record : results.records) {
        Names& names = rivals[record.kernel];
        if (!record.backend.empty() && std::ranges::count(names, record.subject()) == 0)
            names.push_back(record.subject());
    }
    std::erase_if(rivals, [](const auto& entry) { return entry.second.size() < 2; });
    if (!rivals.empty()) return rivals;
    throw InputError(
        fmt::format("give two result files, or one with several backends{}; {} has: {}",
                    results.run.project.empty() ? "" : " or variants of one kernel", results.path,
                    fmt::join(backends_of(results), ", ")));
}

void add_to_line(Line& line, const Record& record, bool is_base, Names& targets) {
    if (!line.first) line.first = &record;
    if (!cost_of(record)) return;
    if (is_base) line.base_implementation = record.implementation;
    const std::string target = record.processor().empty() ? "host" : record.processor();
    if (std::ranges::count(targets, target) == 0) targets.push_back(target);
    (is_base ? line.by_target[target].base : line.by_target[target].other) = &record;
}

Grid make_grid(const Results& results, const std::string& wanted) {
    Grid grid{.is_of_project = !results.run.project.empty()};
    for (const auto& [kernel, present] : rivals_in(results)) {
        const Names chosen = choose_backends(present, kernel, wanted);
        grid.backends.insert(grid.backends.end(), chosen.begin(), chosen.end());
        for (std::size_t other = 1; other < chosen.size(); ++other)
            grid.bases[chosen[other]] = chosen.front();
    }
    if (grid.backends.empty()) {
        throw InputError(fmt::format("'{}' does not name different backends of {}; it has: {}",
                                     wanted, results.path, fmt::join(backends_of(results), ", ")));
    }
    grid.labels = label_backends(grid.backends);
    for (const Record& record : results.records) {
        const std::string subject = record.subject();
        for (const auto& [backend, base] : grid.bases) {
            if (subject != base && subject != backend) continue;
            const auto position = std::ranges::find(grid.backends, backend) - grid.backends.begin();
            Line& line = grid.lines[{record.index, position}];
            line.backend = backend;
            add_to_line(line, record, subject == base, grid.targets);
        }
    }
    return grid;
}

Cell cost_cell(const Record* record) {
    const auto cost = Pair::cost(record);
    return cost ? Cell{describe(*cost), cost->value} : Cell();
}

Cell speedup_cell(std::optional<double> speedup) {
    return speedup ? Cell{fmt::format("{:.2f}x", *speedup), speedup} : Cell();
}

Pair pair_at(const Line& line, const std::string& target) {
    const auto found = line.by_target.find(target);
    return found == line.by_target.end() ? Pair() : found->second;
}

Table case_table(const Grid& grid) {
    const std::string base = grid.base_label();
    const std::string other = grid.is_pair() ? grid.labels.by_name.at(grid.backends[1]) : "";
    Table table{"cases",
                {{.key = "backend", .kind = Kind::code, .overflow = Overflow::above_at_last}}};
    for (const std::string& target : grid.targets) {
        table.columns.push_back(grid.column_for(target, "base", base, Overflow::drop));
        table.columns.push_back(grid.column_for(target, "new", other, Overflow::drop));
        table.columns.push_back(grid.column_for(target, "speedup", "speed-up", Overflow::stay));
    }
    table.columns.push_back({.key = "base_implementation",
                             .kind = Kind::code,
                             .heading = base + " ran",
                             .overflow = Overflow::drop});
    table.columns.push_back({.key = "case", .kind = Kind::code, .overflow = Overflow::above});
    for (const auto& [index, line] : grid.lines) {
        auto& row = table.rows.emplace_back(1, grid.name_cell(line.backend));
        for (const std::string& target : grid.targets) {
            const Pair pair = pair_at(line, target);
            row.insert(row.end(),
                       {cost_cell(pair.base), cost_cell(pair.other), speedup_cell(pair.speedup())});
        }
        row.insert(row.end(), {{line.base_implementation}, {line.first->arguments}});
    }
    return table;
}

bool is_compared(const Line& line) {
    return std::ranges::any_of(
        line.by_target, [](const auto& entry) { return entry.second.speedup().has_value(); });
}

std::vector<Cell> mean_row(const std::string& title, const std::vector<const Line*>& lines,
                           const Names& targets) {
    std::vector<Cell> row{{title}, {std::to_string(lines.size()), lines.size()}};
    std::vector<double> all;
    for (const std::string& target : targets) {
        std::vector<double> speedups;
        for (const Line* line : lines) {
            if (const auto speedup = pair_at(*line, target).speedup()) speedups.push_back(*speedup);
        }
        row.push_back(speedup_cell(geometric_mean(speedups)));
        all.insert(all.end(), speedups.begin(), speedups.end());
    }
    row.insert(row.end(), {speedup_cell(geometric_mean(all)), speedup_cell(std::ranges::min(all))});
    return row;
}

void add_means(Table& table, const Grid& grid, const std::string& backend,
               const std::string& base_implementation) {
    std::map<std::string, std::vector<const Line*>> by_driver;
    std::vector<const Line*> all;
    std::vector<const Line*> apart;
    for (const auto& [index, line] : grid.lines) {
        if (line.backend != backend || !is_compared(line)) continue;
        const bool counts = line.base_implementation.find(base_implementation) != std::string::npos;
        (counts ? all : apart).push_back(&line);
        if (counts) by_driver[line.first->driver].push_back(&line);
    }
    const auto add = [&](const std::string& title, const std::vector<const Line*>& lines) {
        if (lines.empty()) return;
        auto& row = table.rows.emplace_back(mean_row(title, lines, grid.targets));
        row.insert(row.begin(), grid.name_cell(backend));
    };
    for (const auto& [driver, lines] : by_driver) {
        if (grid.is_pair() || by_driver.size() > 1) add(driver, lines);
    }
    add("all", all);
    add(fmt::format("apart: not {}", base_implementation), apart);
}

Table mean_table(const Grid& grid, const std::string& base_implementation) {
    Table table{"means",
                {{.key = "backend", .kind = Kind::code, .overflow = Overflow::above_at_last},
                 {.key = "over", .heading = "mean of"},
                 {"cases", Kind::number}}};
    for (const std::string& target : grid.targets) {
        table.columns.push_back(grid.column_for(target, "speedup", "mean", Overflow::stay));
    }
    table.columns.insert(table.columns.end(), {{"overall", Kind::number}, {"worst", Kind::number}});
    for (const std::string& backend : grid.backends)
        add_means(table, grid, backend, base_implementation);
    return table;
}

Names notes_on(const Results& results, const Grid& grid) {
    const Names& backends = grid.backends;
    std::set<std::string_view> units;
    std::map<std::string, std::int64_t> left_out;
    for (const Record& record : results.records) {
        if (std::ranges::find(backends, record.subject()) == backends.end()) continue;
        if (const auto cost = cost_of(record)) units.insert(unit_name(cost->unit));
        if (record.passed() && (!record.model || cost_of(record))) continue;
        const auto why = record.passed() ? "without cycles" : name_of(record.status);
        ++left_out[fmt::format("{} on {}", why, record.subject())];
    }
    Names notes{fmt::format("the speed-up of {} over {}, in {}",
                            grid.is_pair() ? backends[1] : "each backend",
                            grid.base_label() == "base" ? "its kernel's base" : backends[0],
                            fmt::join(units, " and "))};
    notes.insert(notes.end(), grid.labels.legend.begin(), grid.labels.legend.end());
    if (grid.is_of_project && !grid.is_pair()) {
        Names bases = backends;
        std::erase_if(bases, [&](const std::string& name) { return grid.bases.contains(name); });
        notes.push_back(fmt::format("the bases are {}", fmt::join(bases, ", ")));
    }
    if (results.run.mode == "C") {
        notes.emplace_back(
            "each time is of one cold call, so this is only a rough guide; use mode P, CP or M");
    }
    for (const auto& [what, count] : left_out) {
        notes.push_back(fmt::format("left out: {} {}", count, what));
    }
    std::ranges::move(describe_untested(results.run, results.summary), std::back_inserter(notes));
    return notes;
}

}  // namespace

Sheet compare_backends(const Results& results, const BackendComparison& settings) {
    const Grid grid = make_grid(results, settings.backends);
    const std::int64_t compared = std::ranges::count_if(
        grid.lines, [](const auto& entry) { return is_compared(entry.second); });
    if (compared == 0) {
        throw InputError(fmt::format(
            "{} has no case that {} and another backend passed with cycles, or with times of one "
            "kind{}",
            results.path, grid.backends[0],
            results.run.mode == "M" ? fmt::format("; {}", instructions_hint) : ""));
    }
    // At the end of a pipe, this status is the one that the shell sees.
    const bool failed = std::ranges::any_of(results.records, [&](const Record& record) {
        return record.failed() && !record.expected_failure &&
               std::ranges::count(grid.backends, record.subject()) > 0;
    });
    const std::int64_t not_compared = std::ssize(grid.lines) - compared;
    const bool incomplete = results.summary.interrupted || (settings.strict && not_compared > 0);
    return {.tables = {case_table(grid), mean_table(grid, settings.base_implementation)},
            .notes = notes_on(results, grid),
            .summary = {{"compared", compared}, {"not_compared", not_compared}},
            .exit_status = failed || incomplete ? 1 : 0};
}

}  // namespace benchrvv::results

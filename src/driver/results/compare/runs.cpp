#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "driver/error.hpp"
#include "driver/results/compare/compare.hpp"
#include "driver/results/compare/history.hpp"

namespace benchrvv::results {
namespace {

using Kind = Column::Kind;
using Overflow = Column::Overflow;

struct StepRow {
    const Record* record = nullptr;
    const Step* step = nullptr;

    [[nodiscard]] const Judgement& judgement() const { return step->judgement; }
};

/// The oldest news first, then the worst, and otherwise in the order of the last run.
std::vector<StepRow> rows_of(const History& history) {
    std::vector<StepRow> rows;
    for (const Timeline& timeline : history.timelines) {
        for (const Step& step : timeline.steps) {
            const Repeats& repeats = timeline.repeats[step.run];
            rows.push_back({repeats.empty() ? &timeline.record() : repeats.front(), &step});
        }
    }
    std::ranges::sort(rows, {}, [](const StepRow& row) {
        const Judgement& judgement = row.judgement();
        const bool changed = judgement.tells_speed() && judgement.verdict != Verdict::unchanged;
        const double size = changed ? std::abs(std::log(judgement.ratio().value_or(1))) : 0;
        return std::tuple(row.step->run, judgement.verdict, -size, row.record);
    });
    return rows;
}

std::string key_of(Verdict verdict) {
    return verdict == Verdict::added ? "new" : std::string(name_of(verdict));
}

std::vector<Cell> cells_of(const StepRow& row) {
    const Judgement& judgement = row.judgement();
    const auto cost = [](const std::optional<Cost>& value) {
        return value ? Cell{describe(*value), value->value} : Cell();
    };
    const auto ratio = judgement.ratio();
    const auto either = judgement.latest ? judgement.latest : judgement.base;
    return {{key_of(judgement.verdict)},
            ratio ? Cell{as_change(*ratio), *ratio - 1} : Cell(),
            cost(judgement.base),
            cost(judgement.latest),
            {either ? std::string(unit_name(either->unit)) : ""},
            judgement.chance ? Cell{fmt::format("{:.1g}", *judgement.chance), judgement.chance}
                             : Cell(),
            {row.record->kernel},
            {.text = row.record->variant(), .in_full = row.record->backend},
            {row.record->processor()},
            {row.record->arguments},
            {judgement.note}};
}

Table case_table(const Series& runs, const std::vector<StepRow>& rows, bool changes_only) {
    const bool is_history = runs.size() > 2;
    const Overflow detail = is_history ? Overflow::drop : Overflow::stay;
    Table table{"cases",
                {{"verdict"},
                 {"change", Kind::number},
                 {.key = "base", .kind = Kind::number, .overflow = detail},
                 {.key = "new", .kind = Kind::number, .overflow = detail},
                 {.key = "unit", .overflow = detail},
                 {.key = "p", .kind = Kind::number, .overflow = detail},
                 {.key = "kernel", .kind = Kind::code, .overflow = Overflow::above_at_last},
                 {.key = "backend", .kind = Kind::code, .overflow = Overflow::above_at_last},
                 {"target"},
                 {.key = "case", .kind = Kind::code, .overflow = Overflow::above},
                 {.key = "note", .kind = Kind::code, .overflow = Overflow::below}}};
    if (is_history) {
        table.columns.insert(table.columns.begin(),
                             {{"at", Kind::code},
                              {.key = "since", .kind = Kind::code, .overflow = Overflow::drop},
                              {"stands"}});
    }
    for (const StepRow& row : rows) {
        if (is_history ? !row.step->is_news
                       : changes_only && row.judgement().verdict == Verdict::unchanged)
            continue;
        auto& cells = table.rows.emplace_back(cells_of(row));
        if (!is_history) continue;
        const char* const stands = !row.judgement().is_regression() ? ""
                                   : row.step->stands               ? "yes"
                                                                    : "no";
        cells.insert(
            cells.begin(),
            {{name_of_run(runs, row.step->run)}, {name_of_run(runs, row.step->base)}, {stands}});
    }
    return table;
}

/// Whether a gate on modelled cycles has missed what it is there to see.
bool misses_cycles(const std::vector<StepRow>& rows, bool strict) {
    const auto lacks = [](const StepRow& row) { return row.judgement().lacks_model; };
    const auto lost = [&](const StepRow& row) { return lacks(row) && row.judgement().base; };
    const auto compared = [](const StepRow& row) { return row.judgement().ratio().has_value(); };
    return std::ranges::any_of(rows, lacks) &&
           (strict || std::ranges::any_of(rows, lost) || std::ranges::none_of(rows, compared));
}

void add_notes_on(const std::vector<StepRow>& rows, std::vector<std::string>& notes) {
    const auto untested = std::ranges::count_if(
        rows, [](const StepRow& row) { return row.judgement().too_few_samples; });
    if (untested > 0) {
        notes.push_back(fmt::format(
            "{} of the cases have too few samples to show a change in speed; time them in mode "
            "P or CP, with --fix-times-per-prb=20 or more",
            untested));
    }
    const auto unmodelled =
        std::ranges::count_if(rows, [](const StepRow& row) { return row.judgement().lacks_model; });
    if (unmodelled > 0) {
        notes.push_back(
            fmt::format("{} of the cases lack cycles in a run, so their speed was not compared; {}",
                        unmodelled, instructions_hint));
    }
    const auto doubts = std::ranges::count_if(
        rows, [](const StepRow& row) { return row.judgement().may_be_slower; });
    if (doubts > 0) {
        notes.push_back(fmt::format(
            "{} of the inconclusive cases may be slower, which fails the comparison: run again",
            doubts));
    }
}

}  // namespace

Sheet compare_runs(const Series& runs, const RunComparison& settings) {
    const History history = follow(runs, settings.threshold, has_lone_backends(runs));
    if (!history.obstacles.empty()) throw InputError(*history.obstacles.begin());
    std::vector<StepRow> rows = rows_of(history);
    Sheet sheet{{case_table(runs, rows, settings.changes_only)}, notes_on(runs)};

    // What an earlier run showed still counts only if it is a regression that stands.
    const auto is_last = [&](const StepRow& row) { return row.step->run + 1 == runs.size(); };
    std::map<Verdict, std::int64_t> counts;
    for (const StepRow& row : rows)
        counts[row.judgement().verdict] += row.step->is_news || is_last(row) ? 1 : 0;
    for (const Verdict verdict : all_of<Verdict>()) {
        if (verdict != Verdict::skipped)
            sheet.summary.emplace_back(key_of(verdict), counts[verdict]);
    }
    const bool regressed =
        std::ranges::any_of(rows, [](const StepRow& row) { return row.step->stands; });
    std::erase_if(rows, std::not_fn(is_last));
    add_notes_on(rows, sheet.notes);

    // A gate that compared nothing must not pass.
    const auto count = [&](Verdict verdict) {
        return std::ranges::count(rows, verdict,
                                  [](const StepRow& row) { return row.judgement().verdict; });
    };
    const bool disjoint = count(Verdict::added) + count(Verdict::missing) == std::ssize(rows);
    if (disjoint) sheet.notes.emplace_back("no case ran in both runs, so nothing was compared");
    // Nor may one that compared less than the user thinks.
    const Results& latest = runs.back();
    const bool incomplete =
        (settings.strict && count(Verdict::missing) > 0) || misses_cycles(rows, settings.strict) ||
        latest.summary.interrupted ||
        latest.share() < std::ranges::max_element(runs, {}, &Results::share)->share();
    sheet.exit_status = disjoint || incomplete || regressed ? 1 : 0;
    return sheet;
}

}  // namespace benchrvv::results

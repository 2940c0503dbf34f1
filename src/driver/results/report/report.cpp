// Puts the data into the page. data.js has its types, and the other scripts draw it.
#include "driver/results/report/report.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "driver/results/changes.hpp"
#include "driver/results/compare/history.hpp"
#include "driver/results/compare/speed.hpp"
#include "driver/results/describe.hpp"
#include "driver/results/escape.hpp"
#include "driver/results/labels.hpp"

// The page's files become strings of the program. `#embed` would do it, from GCC 15 on.
#define BENCHRVV_FILE(file) ".incbin \"" BENCHRVV_PAGE_DIRECTORY "/" file "\"\n"
#define BENCHRVV_EMBED(name, files)                                         \
    asm(".pushsection .rodata\n" #name ":\n" files ".byte 0\n.popsection"); \
    extern "C"                                                              \
        [[gnu::visibility("hidden")]] const char name[]  // NOLINT(bugprone-macro-parentheses)

BENCHRVV_EMBED(page_html, BENCHRVV_FILE("page.html"));
BENCHRVV_EMBED(page_css, BENCHRVV_FILE("page.css"));
// clang-format off
BENCHRVV_EMBED(page_scripts,
               BENCHRVV_FILE("draw.js") BENCHRVV_FILE("data.js") BENCHRVV_FILE("filter.js")
               BENCHRVV_FILE("findings.js") BENCHRVV_FILE("charts.js") BENCHRVV_FILE("cases.js")
               BENCHRVV_FILE("page.js"));
// clang-format on

namespace benchrvv::results {
namespace {

std::string run_json(const Series& runs, std::size_t run) {
    const Results& results = runs[run];
    Json machine = Json::object();
    for (const auto& [name, value] : results.run.machine) machine[name] = value;
    return to_line({{"file", results.path},
                    {"name", name_of_run(runs, run)},
                    {"started", results.run.started},
                    {"command", results.run.command},
                    {"machine", machine},
                    {"passed", results.summary.passed},
                    {"failed", results.summary.failed},
                    {"skipped", results.summary.skipped},
                    {"incomplete", !gaps_of(results).empty()}});
}

/// The speed in each run against the first that the last can be traced back to; 0 where unknown.
std::vector<double> speeds_of(const Timeline& timeline) {
    std::vector<double> speeds(timeline.repeats.size());
    for (const Step& step : timeline.steps) {
        const auto ratio = step.judgement.ratio();
        if (!ratio || !step.judgement.tells_speed()) continue;
        if (speeds[step.base] == 0) {
            std::ranges::fill(speeds, 0);
            speeds[step.base] = 1;
        }
        speeds[step.run] = speeds[step.base] / *ratio;
    }
    return speeds;
}

std::vector<std::string> changes_of(const Timeline& timeline) {
    std::vector<std::string> changes;
    for (const auto& [base, run, judgement, is_news, stands] : timeline.steps) {
        // Runs of different cases, and cases without a time, are no news on a page.
        const Verdict verdict = judgement.verdict;
        const bool is_untimed = verdict == Verdict::inconclusive && !judgement.may_be_slower;
        if (!is_news || verdict == Verdict::added || verdict == Verdict::missing || is_untimed)
            continue;
        changes.push_back(fmt::format(
            R"({{"verdict":"{}","ratio":{:.6g},"base":{},"run":{},"stands":{},"note":{}}})",
            name_of(verdict), judgement.ratio().value_or(0), base, run, stands,
            json_string(judgement.note)));
    }
    return changes;
}

/// The cold time of a checked call gets a unit of its own, so that it is never held against a
/// median.
std::string unit_of(const Record& record, const std::optional<Cost>& cost) {
    if (!cost) return "";
    const bool lone = !record.model && record.time && record.time->samples_ns.size() == 1;
    return fmt::format("{}{}", lone ? "one-call " : "", unit_name(cost->unit));
}

std::string case_json(const Timeline& timeline) {
    const Record& record = timeline.record();
    const auto cost =
        record.passed() ? pooled_cost(timeline.repeats[timeline.standing]) : std::nullopt;
    std::string parameters;
    for (const auto& [name, value] : record.parameters) {
        if (!value.empty()) parameters += fmt::format("{}={} ", name, value);
    }
    std::string reason = reason_of(record);
    if (record.failed() && !timeline.steps.empty()) {
        const Judgement& last = timeline.steps.back().judgement;
        if (last.verdict == Verdict::inconclusive) reason += fmt::format(" ({})", last.note);
    }
    const bool excused = record.failed() && record.expected_failure;
    return fmt::format(
        R"({{"kernel":{},"slower":{},)"
        R"("text":{},"options":{},"parameters":{},"backend":{},"target":{},"implementation":{},)"
        R"("status":"{}","reason":{},"mismatches":{},"repro":{},"shrunk":{},"elements":{},)"
        R"("bytes":{},"unit":"{}","run":{},"cost":{:.6g},"speeds":[{:.6g}],"changes":[{}],)"
        R"("accuracy":{}}})",
        json_string(record.kernel), record.is_slower(), json_string(record.arguments),
        json_string(parts_of(record).options), json_string(parameters),
        json_string(record.variant()), json_string(record.processor()),
        json_string(record.implementation), excused ? "expected failure" : name_of(record.status),
        json_string(reason),
        json_string(describe_mismatches(record) + describe_tightest_accept(record)),
        json_string(record.repro), json_string(record.shrunk), record.elements.value_or(0),
        record.bytes(), unit_of(record, cost), timeline.standing, cost ? cost->value : 0,
        fmt::join(speeds_of(timeline), ","), fmt::join(changes_of(timeline), ","),
        record.accuracy ? to_line(*record.accuracy) : "null");
}

/// Paths may be two builds of one backend. Names such as `rvv` and `scalar` stand side by side.
bool has_builds_of_one_backend(const Series& runs) {
    return has_lone_backends(runs) && std::ranges::all_of(runs, [](const Results& run) {
               return backends_of(run).front().find('/') != std::string::npos;
           });
}

}  // namespace

std::string report_page(const Series& runs, double threshold) {
    const History history = follow(runs, threshold, has_builds_of_one_backend(runs));
    std::vector<std::string> notes = notes_on(runs);
    notes.insert(notes.begin(), history.obstacles.begin(), history.obstacles.end());
    Changes changes;
    for (const Record& record : runs.back().records) changes.add(record);
    std::ranges::move(changes.describe(runs.back().run), std::back_inserter(notes));
    std::vector<std::string> run_lines(runs.size());
    for (std::size_t run = 0; run < runs.size(); ++run) run_lines[run] = run_json(runs, run);
    std::vector<std::string> case_lines(history.timelines.size());
    std::ranges::transform(history.timelines, case_lines.begin(), case_json);
    const std::string data =
        fmt::format("{{\"runs\":[{}],\n\"notes\":{},\n\"cases\":[{}]}}",
                    fmt::join(run_lines, ",\n"), to_line(notes), fmt::join(case_lines, ",\n"));
    return fmt::format(fmt::runtime(page_html), fmt::arg("style", &page_css[0]),
                       fmt::arg("data", script_json(data)), fmt::arg("scripts", &page_scripts[0]));
}

}  // namespace benchrvv::results

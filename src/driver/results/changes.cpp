#include "driver/results/changes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/results/cost.hpp"
#include "driver/results/escape.hpp"
#include "driver/results/labels.hpp"

namespace benchrvv::results {
namespace {

struct News {
    std::string_view verdict;
    /// They stand before the revision's name.
    std::string_view words;
    /// Each kernel gets a line with its figure. Otherwise one line names them all.
    bool has_figures = false;
};

/// An `inconclusive` record that fails the run.
constexpr std::string_view may_be_slower = "may_be_slower";

/// The worst comes last, where it stays in sight below a long table.
constexpr auto all_news = std::to_array<News>({
    {"faster", "faster than", true},
    {"fixed", "fixed since"},
    {"inconclusive", "no verdict against", true},
    {"still_failing", "failing, as in"},
    {"newly_skipped", "skipped in cases that ran in"},
    {"newly_failing", "failing in cases that did not fail in"},
    {may_be_slower, "may be slower than", true},
    {"slower", "slower than", true},
});

std::string_view news_of(const Against& against) {
    return against.is_slower && against.verdict != "slower" ? may_be_slower : against.verdict;
}

const Against& against_of(const Record& record) {
    static const Against none;
    return record.against ? *record.against : none;
}

double size_of_change(const Record& record) {
    return std::abs(std::log(against_of(record).ratio.value_or(1)));
}

std::string first_error(const std::string& errors) {
    std::istringstream lines(errors);
    for (std::string line; std::getline(lines, line);) {
        if (line.find("error:") != std::string::npos) return line;
    }
    return errors.substr(0, errors.find('\n'));
}

std::vector<std::string> describe_revision(const Revision& revision) {
    std::vector<std::string> lines;
    const auto name_all = [&](std::string_view words, const std::vector<std::string>& names) {
        if (names.empty()) return;
        lines.push_back(fmt::format("{} {}: {}", words, revision.name, fmt::join(names, ", ")));
    };
    name_all("new since", revision.added);
    name_all("removed since", revision.removed);
    // One error in a shared file stops all its kernels.
    std::map<std::string, std::vector<std::string>> by_error;
    for (const auto& [backend, errors] : revision.unbuildable)
        by_error[first_error(errors)].push_back(backend);
    for (const auto& [error, backends] : by_error) {
        name_all("not compared, as it cannot be built from", backends);
        lines.back() += fmt::format(" ({})", error);
    }
    return lines;
}

}  // namespace

std::string describe_slowdown(const Record& record, const Run& run) {
    const Against& against = against_of(record);
    std::string text = fmt::format("{}slower than {}", against.verdict == "slower" ? "" : "may be ",
                                   run.against.value_or(Revision()).name);
    if (against.ratio) text += ": " + as_change(*against.ratio);
    return against.note.empty() ? text : fmt::format("{} ({})", text, against.note);
}

std::string describe_unbuildable(const std::string& backend, const Revision& revision) {
    return fmt::format("{} cannot be built from {}, so it is not compared: {}", backend,
                       revision.name, first_error(revision.unbuildable.at(backend)));
}

void Changes::add(const Record& record) {
    if (!record.against) return;
    if (record.against->ratio) ++speeds_compared_;
    const std::string subject = record.subject();
    const std::string options = parts_of(record).options;
    std::string& shared = options_.try_emplace(subject, options).first->second;
    if (shared != options) shared.clear();

    const std::string_view news = news_of(*record.against);
    if (std::ranges::count(all_news, news, &News::verdict) == 0) return;
    std::vector<Finding>& findings = findings_[std::string(news)];
    auto finding = std::ranges::find(findings, subject, &Finding::subject);
    if (finding == findings.end()) finding = findings.insert(finding, {subject, 0, record});
    ++finding->count;
    if (size_of_change(record) > size_of_change(finding->example)) finding->example = record;
}

std::string Changes::describe(const Finding& finding) const {
    const Record& record = finding.example;
    const Against& against = against_of(record);
    std::string text = finding.subject;
    if (against.ratio) text += ' ' + as_change(*against.ratio);
    const bool shape_tells = !options_.at(finding.subject).empty();
    text += " at " + (shape_tells ? parts_of(record).descriptor : record.arguments);
    if (!record.processor().empty()) text += " on " + record.processor();
    if (finding.count > 1) text += fmt::format(", and in {} more", finding.count - 1);
    return against.note.empty() ? text : fmt::format("{} ({})", text, against.note);
}

std::vector<std::string> Changes::describe(const Run& run) const {
    if (!run.against) return {};
    const std::string& revision = run.against->name;
    std::vector<std::string> lines = describe_revision(*run.against);
    for (const auto& [verdict, words, has_figures] : all_news) {
        const auto found = findings_.find(std::string(verdict));
        if (found == findings_.end()) continue;
        const std::string start = fmt::format("{} {}: ", words, revision);
        for (const Finding& finding : found->second) {
            if (has_figures) {
                lines.push_back(start + describe(finding));
            } else if (&finding == &found->second.front()) {
                lines.push_back(start + finding.subject);
            } else {
                lines.back() += ", " + finding.subject;
            }
        }
    }
    if (speeds_compared_ == 0) {
        const bool measures = run.mode == "M" || run.is_sampled();
        lines.push_back(fmt::format("no speed was compared with {}{}", revision,
                                    measures ? "" : ": that takes --mode=M, P or CP"));
    } else if (!findings_.contains("slower") && !findings_.contains(std::string(may_be_slower))) {
        lines.push_back(
            fmt::format("nothing is slower than {}: {} compared", revision, speeds_compared_));
    }
    for (std::string& line : lines) line = printable(line);
    return lines;
}

}  // namespace benchrvv::results

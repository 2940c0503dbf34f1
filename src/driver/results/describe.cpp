#include "driver/results/describe.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/results/escape.hpp"
#include "driver/shell.hpp"

namespace benchrvv::results {

std::string describe(const WrongValue& value) {
    std::string text;
    for (const auto& [name, input] : value.inputs) text += fmt::format("{}={} ", name, input);
    text += fmt::format("gave {:.10g}, acceptable [{:.10g}, {:.10g}]", value.got, value.low,
                        value.high);
    return std::isfinite(value.ulp) ? text + fmt::format(", {:.4g} ulp", value.ulp) : text;
}

std::string describe_mismatches(const Record& record) {
    if (!record.check) return {};
    const Check& check = *record.check;
    std::string lines;
    const auto add = [&](const WrongValue& value, std::string_view indent) {
        lines += fmt::format("{}{}[{}]: {}\n", indent, value.tensor,
                             fmt::join(value.coordinates, ", "), describe(value));
    };
    // Older files have no kinds, and a list of more than ten was asked for with -v10.
    if (check.kinds.empty() || check.first_mismatches.size() > 10) {
        for (const WrongValue& value : check.first_mismatches) add(value, "");
    }
    for (const auto& [kind, group] : check.kinds) {
        if (kind == "unwritten" && !group.worst.empty()) {
            const WrongValue& value = group.worst.front();
            lines += fmt::format("{} never written, such as {}[{}]\n", group.count, value.tensor,
                                 fmt::join(value.coordinates, ", "));
            continue;
        }
        const std::string words = kind == "nan"        ? "with a NaN"
                                  : kind == "infinity" ? "with an infinity"
                                                       : "out of tolerance";
        lines += fmt::format("{} {}{}:\n", group.count, words,
                             group.count > std::ssize(group.worst) ? ", the worst" : "");
        for (const WrongValue& value : group.worst) add(value, "  ");
    }
    if (check.kinds.empty() || !check.max_abs || !check.max_rel) return lines;
    if (*check.max_abs > 0) {
        lines += fmt::format("worst errors: {:.4g} ulp, {:.3g} absolute, {:.3g} relative\n",
                             check.max_ulp, *check.max_abs, *check.max_rel);
    }
    return lines;
}

std::string describe_tightest_accept(const Record& record) {
    if (!record.check || record.check->tightest_accept.empty()) return {};
    return "this case would pass with --accept=" + record.check->tightest_accept + "\n";
}

std::string headline_of(const Record& record) {
    return fmt::format("{}case {} {} ({})", record.kernel.empty() ? "" : record.subject() + ": ",
                       record.index, name_of(record.status), record.failure);
}

std::string describe_failure(const Record& record) {
    std::string text = fmt::format("{}: {}\n", headline_of(record), record.reason);
    std::istringstream lines(describe_mismatches(record));
    for (std::string line; std::getline(lines, line);) text += "  " + line + "\n";
    text += "  repro: " + record.repro;
    if (!record.shrunk.empty()) text += "\n  shrunk: " + record.shrunk;
    return text;
}

std::string reason_of(const Record& record) {
    std::string reason = record.reason;
    std::ranges::replace(reason, '\n', ' ');
    if (!record.unchecked.empty()) return "not checked: " + record.unchecked;
    if (!record.expected_failure) return reason;
    if (record.failed()) return "expected failure: " + reason;
    return record.passed() ? "listed as an expected failure" : reason;
}

std::string describe_counts(const Summary& summary) {
    std::string text = fmt::format("{} passed, {} failed, {} skipped", summary.passed,
                                   summary.failed, summary.skipped);
    const auto add = [&](std::int64_t count, std::string_view words) {
        if (count > 0) text += fmt::format(", {} {}", count, words);
    };
    add(summary.slower, "slower");
    add(summary.listed, "listed");
    add(summary.expected_failures, "failed as expected");
    add(summary.unexpected_passes, "passed unexpectedly");
    return text;
}

std::vector<std::string> describe_advice(const Summary& summary) {
    std::vector<std::string> lines;
    for (const Advice& advice : summary.advice) {
        const auto subject = [&](const std::vector<std::string>& backends) {
            if (backends.size() < advice.kernels)
                return printable(fmt::format("{}", fmt::join(backends, " and ")));
            if (!advice.kernel.empty()) return printable(advice.kernel);
            return std::string(advice.kernels == 1 ? "it" : "all of them");
        };
        for (const Onset& onset : advice.onsets) {
            lines.push_back(fmt::format(
                "{} fails from {}={} on; if that is past its limit, say so with --sizes={}",
                subject({onset.backend}), printable(onset.size), onset.from,
                printable(shell_word(onset.sizes))));
        }
        if (!advice.beyond.empty())
            lines.push_back("no sensible --accept or --range passes " + subject(advice.beyond));
        if (advice.passes.empty()) continue;
        std::string& line = lines.emplace_back(subject(advice.passes) + " would pass with");
        for (const auto& [name, value] : advice.options)
            line += fmt::format(" --{}={}", name, value);
        if (summary.interrupted) line += ", as far as the run got";
    }
    return lines;
}

std::vector<std::string> describe_gaps(const Run& run, const Summary& summary) {
    constexpr std::size_t most_lines = 10;
    std::vector<std::string> lines;
    const auto add = [&](const Reasons& reasons, std::string_view what) {
        Named<std::int64_t> rows(reasons.begin(), reasons.end());
        std::ranges::sort(rows, {},
                          [](const auto& row) { return std::pair(-row.second, row.first); });
        std::int64_t others = 0;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const auto& [reason, count] = rows[row];
            if (row < most_lines) {
                lines.push_back(fmt::format("{} {}: {}", count, what, printable(reason)));
            } else {
                others += count;
            }
        }
        if (others > 0) lines.push_back(fmt::format("{} {} for rarer reasons", others, what));
    };
    add(summary.unchecked_reasons, "passed but not checked");
    add(summary.skip_reasons, "skipped");
    if (run.strict && summary.skipped > 0)
        lines.emplace_back("with --strict, a skip fails the run");
    for (const std::string& check : run.checks_off)
        lines.push_back("this emulator cannot check " + printable(check));
    return lines;
}

}  // namespace benchrvv::results

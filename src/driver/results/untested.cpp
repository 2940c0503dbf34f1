#include "driver/results/untested.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/results/escape.hpp"
#include "driver/shell.hpp"

namespace benchrvv::results {
namespace {

/// As in `31-34, 40`. The numbers are in order.
std::string line_ranges(const std::vector<std::int64_t>& numbers) {
    constexpr std::size_t most_ranges = 12;
    std::vector<std::string> ranges;
    auto first = numbers.begin();
    while (first != numbers.end() && ranges.size() < most_ranges) {
        auto last = first;
        while (last + 1 != numbers.end() && last[1] == *last + 1) ++last;
        ranges.push_back(first == last ? std::to_string(*first)
                                       : fmt::format("{}-{}", *first, *last));
        first = last + 1;
    }
    if (first != numbers.end())
        ranges.push_back(fmt::format("and {} more in summary.unreached", numbers.end() - first));
    return fmt::to_string(fmt::join(ranges, ", "));
}

}  // namespace

std::string describe_never_ran(const std::string& backend, const Reasons& reasons) {
    constexpr std::size_t most_reasons = 3;
    Named<std::int64_t> rows(reasons.begin(), reasons.end());
    std::ranges::sort(rows, {}, [](const auto& row) { return std::pair(-row.second, row.first); });
    std::string text = fmt::format("no case ran on {}, which fails the run", backend);
    for (std::size_t row = 0; row < std::min(rows.size(), most_reasons); ++row) {
        text += fmt::format("; {} skipped: {}", rows[row].second, rows[row].first);
    }
    if (rows.size() > most_reasons) text += "; and others for rarer reasons";
    return printable(text);
}

std::string describe_macro(const MacroOff& macro) {
    const std::string option = "--cflags=" + shell_word(macro.flags);
    return printable(
        macro.value.empty()
            ? fmt::format("{} tests {}, which is off; {} turns it on", macro.place, macro.name,
                          option)
            : fmt::format("{} tests {}, which is only {}; {} turns on the other branch",
                          macro.place, macro.name, macro.value, option));
}

std::vector<std::string> describe_unreached(const Run& run, const Summary& summary) {
    if (!summary.unreached || run.shard.count > 1 || !summary.never_ran.empty() ||
        summary.passed == 0)
        return {};
    std::map<std::string, std::vector<std::int64_t>> files;
    for (const std::string& place : *summary.unreached) {
        const std::size_t colon = place.rfind(':');
        files[place.substr(0, colon)].push_back(std::strtoll(&place[colon + 1], nullptr, 10));
    }
    std::vector<std::string> lines;
    lines.reserve(files.size());
    for (const auto& [file, numbers] : files)
        lines.push_back(
            printable(fmt::format("no case reached {}:{}", file, line_ranges(numbers))));
    return lines;
}

std::vector<std::string> describe_untested(const Run& run, const Summary& summary) {
    std::vector<std::string> lines;
    std::ranges::transform(run.macros_off, std::back_inserter(lines), describe_macro);
    for (const auto& [backend, reasons] : summary.never_ran) {
        lines.push_back(describe_never_ran(backend, reasons));
    }
    std::ranges::move(describe_unreached(run, summary), std::back_inserter(lines));
    return lines;
}

}  // namespace benchrvv::results

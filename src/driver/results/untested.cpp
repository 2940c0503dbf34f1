#include "driver/results/untested.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "driver/results/escape.hpp"
#include "driver/shell.hpp"

namespace benchrvv::results {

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

std::vector<std::string> describe_untested(const Run& run, const Summary& summary) {
    std::vector<std::string> lines;
    std::ranges::transform(run.macros_off, std::back_inserter(lines), describe_macro);
    for (const auto& [backend, reasons] : summary.never_ran) {
        lines.push_back(describe_never_ran(backend, reasons));
    }
    return lines;
}

}  // namespace benchrvv::results

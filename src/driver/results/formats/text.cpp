// benchdnn's output, line for line where log parsers depend on it.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/results/changes.hpp"
#include "driver/results/describe.hpp"
#include "driver/results/formats/details.hpp"
#include "driver/results/formats/format.hpp"
#include "driver/results/formats/perf_template.hpp"
#include "driver/results/untested.hpp"
#include "driver/shell.hpp"

namespace benchrvv::results {
namespace {

constexpr std::size_t failures_to_repeat = 10;

std::string capitals(std::string_view text) {
    std::string result(text);
    for (char& letter : result) letter = static_cast<char>(std::toupper(letter));
    return result;
}

/// benchdnn's columns, with the nearest acceptable value as the expected one, and then ours.
std::string mismatch_line(const WrongValue& value) {
    const double expected = value.got > value.high ? value.high : value.low;
    const double difference = std::abs(expected - value.got);
    return fmt::format(
        "[{:4}][{}][{}] exp_f32:{:12g} exp:{:12g} got:{:12g} diff:{:8g} rdiff:{:8g} ({})\n",
        value.index, capitals(value.tensor), fmt::join(value.coordinates, ":"), expected, expected,
        value.got, difference, expected == 0 ? difference : difference / std::abs(expected),
        describe(value));
}

std::string indented(std::string_view lines) {
    std::string text;
    for (const char letter : lines) text.append(1, letter).append(letter == '\n' ? 8 : 0, ' ');
    return text;
}

/// Without the program's name and what comes before it.
std::string_view options_of_command(std::string_view command) {
    while (!command.empty()) {
        const ShellWord word = read_shell_word(command);
        if (word.text.starts_with("--")) break;
        command.remove_prefix(std::min(word.length + 1, command.size()));
    }
    return command;
}

std::string boxed(std::string_view title, std::size_t width) {
    const std::string rule(width, '=');
    return fmt::format("{}\n= {:{}} =\n{}\n", rule, title, width - 4, rule);
}

std::string implementation_table(const std::map<std::string, std::int64_t>& counts) {
    constexpr std::string_view title = "Implementation statistics (--summary=no-impl to disable)";
    std::vector<std::pair<std::string, std::int64_t>> rows(counts.begin(), counts.end());
    std::ranges::sort(rows, {}, [](const auto& row) { return std::pair(-row.second, row.first); });
    std::size_t name_width = 0;
    double total = 0;
    for (const auto& [name, count] : rows) {
        name_width = std::max(name_width, name.size());
        total += static_cast<double>(count);
    }
    const std::size_t width =
        std::max(title.size(), name_width + fmt::formatted_size(" : {} (100%)", total));
    std::string table = boxed(title, width + 4);
    for (const auto& [name, count] : rows) {
        const std::string row = fmt::format("{:>{}} : {} ({:.0f}%)", name, name_width, count,
                                            100 * static_cast<double>(count) / total);
        table += fmt::format("| {:{}} |\n", row, width);
    }
    return table.append(width + 4, '=').append("\n");
}

class TextFormat final : public Format {
public:
    explicit TextFormat(const Options& options)
        : announces_(options.verbosity > 0),
          summarize_failures_(options.summarize_failures),
          summarize_implementations_(options.summarize_implementations) {}

    void begin(const Run& run, Output& /*output*/) override { run_ = run; }

    void add(const Record& record, Output& output) override {
        std::string text;
        if (announces_) text += fmt::format("run: {}\n", problem_of(record));
        if (record.check) {
            for (const WrongValue& value : record.check->first_mismatches) {
                text += mismatch_line(value);
            }
        }
        const std::string line = status_line(record);
        if (!timed() || checked() || !record.passed()) text += line;
        for (const auto& [name, value] : details_of(record)) {
            text += fmt::format("    {}:{}\n", name, indented(value));
        }
        if (!record.shrunk.empty()) text += fmt::format("    shrunk: {}\n", record.shrunk);
        if (timed()) {
            if (!std::exchange(has_header_, true)) text += perf_header(record);
            text += perf_line(record, problem_of(record));
        }
        count(record, line);
        changes_.add(record);
        output.write(text);
    }

    void finish(const Summary& summary, Output& output) override {
        std::string text;
        if (summarize_implementations_ && !implementations_.empty()) {
            text += implementation_table(implementations_);
        }
        if (summarize_failures_ && failure_count_ > 0 && (!timed() || checked())) {
            text += failure_table();
        }
        for (const std::string& line : changes_.describe(run_)) text += line + '\n';
        for (const std::string& line : describe_untested(run_, summary)) text += line + '\n';
        // A case that was expected to fail counts as skipped, so that the parts add up.
        text += fmt::format(
            "tests:{} passed:{} skipped:{} mistrusted:0 unimplemented:0 invalid_arguments:0 "
            "failed:{} listed:{}\n",
            summary.cases, summary.passed,
            summary.cases - summary.passed - summary.failed - summary.listed, summary.failed,
            summary.listed);
        if (timed()) {
            text += fmt::format("total perf: min(ms):{:g} avg(ms):{:g}\n", min_ns_ / 1e6,
                                mean_ns_ / 1e6);
        }
        const auto part = [&](std::string_view name, double nanoseconds) {
            const double seconds = nanoseconds / 1e9;
            return fmt::format(" {}: {:.2f}s ({:.0f}%);", name, seconds,
                               summary.seconds > 0 ? 100 * seconds / summary.seconds : 0);
        };
        text += fmt::format("total: {:.2f}s;{}{}{}\n", summary.seconds,
                            part("create_prim", prepare_ns_), part("execute", execute_ns_),
                            part("compute_ref", reference_ns_));
        output.write(text);
    }

private:
    bool timed() const { return run_.is_sampled(); }
    bool checked() const { return run_.mode.starts_with('C'); }

    std::string status_word(const Record& record) const {
        if (record.failed()) return record.expected_failure ? "SKIPPED" : "FAILED";
        if (record.passed() && run_.mode == "I") return "INITIALIZED";
        if (record.passed() && run_.mode == "R") return "EXECUTED";
        return capitals(name_of(record.status));
    }

    /// The case, after the options of the run that differ from their defaults.
    std::string problem_of(const Record& record) const {
        std::vector<std::string> target;
        if (const auto build = run_.builds.find(record.backend); build != run_.builds.end()) {
            target = build->second;
        } else if (!record.kernel.empty()) {
            target = {"--project=" + run_.project, "--kernel=" + record.kernel};
            if (!record.variant().empty()) target.push_back("--backend=" + record.backend);
        } else if (!record.backend.empty() && record.backend != "rvv") {
            target.push_back("--backend=" + record.backend);
        }
        if (!record.cpu.empty()) target.push_back("--cpu=" + record.cpu);
        if (record.vlen != 0 && record.vlen != 256)
            target.push_back(fmt::format("--vlen={}", record.vlen));
        const std::string options = shell_line(run_.repro_options(target));
        return options.empty() ? record.arguments : options + ' ' + record.arguments;
    }

    std::string repro_arguments(const Record& record) const {
        // A failure's own command is exact even in a file whose `run` lacks some options.
        std::string text(options_of_command(record.repro));
        if (text.empty()) text = problem_of(record);
        const std::string driver = fmt::format("--{} ", record.driver);
        if (const std::size_t at = text.find(driver); at != std::string::npos &&
                                                      !record.implementation.empty() &&
                                                      text.find("--impl=") == std::string::npos) {
            text.insert(at + driver.size(), shell_word("--impl=" + record.implementation) + ' ');
        }
        return text;
    }

    std::string status_line(const Record& record) const {
        std::string notes;
        // benchdnn has words of its own for what is not checked, and its parsers expect no reason.
        if (const std::string reason = reason_of(record);
            !reason.empty() && record.unchecked.empty()) {
            notes += fmt::format(" ({})", reason);
        }
        if (record.check && record.check->mismatches > 0) {
            notes += fmt::format(" (errors:{} total:{})", record.check->mismatches,
                                 record.check->compared);
        }
        return fmt::format("{}:{}{} ({:.0f} ms) __REPRO: {}\n", record.index, status_word(record),
                           notes, record.duration_ms, repro_arguments(record));
    }

    void count(const Record& record, const std::string& line) {
        if (!record.implementation.empty()) ++implementations_[record.implementation];
        if (record.failed() && !record.expected_failure && failure_count_++ < failures_to_repeat) {
            first_failures_ += line;
        }
        prepare_ns_ += record.prepare_ns;
        if (record.reference_time) reference_ns_ += record.reference_time->median_ns;
        if (!record.time) return;
        min_ns_ += record.time->min_ns;
        mean_ns_ += record.time->mean_ns;
        for (const double sample : record.time->samples_ns) {
            execute_ns_ += sample * static_cast<double>(record.time->calls_per_sample);
        }
    }

    std::string failure_table() const {
        constexpr std::string_view title =
            "Failed cases summary (--summary=no-failures to disable)";
        std::string table = boxed(title, title.size() + 4) + first_failures_;
        if (failure_count_ > failures_to_repeat) {
            table += fmt::format("(... {} more cases ...)\n", failure_count_ - failures_to_repeat);
        }
        return table + "============================\n";
    }

    bool announces_;
    bool summarize_failures_;
    bool summarize_implementations_;
    Run run_;
    Changes changes_;
    bool has_header_ = false;
    std::map<std::string, std::int64_t> implementations_;
    std::string first_failures_;
    std::size_t failure_count_ = 0;
    double min_ns_ = 0;
    double mean_ns_ = 0;
    double prepare_ns_ = 0;
    double execute_ns_ = 0;
    double reference_ns_ = 0;
};

}  // namespace

std::unique_ptr<Format> text_format(const Options& options) {
    return std::make_unique<TextFormat>(options);
}

}  // namespace benchrvv::results

#include "driver/run/reporter.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "driver/message.hpp"
#include "driver/results/describe.hpp"
#include "driver/results/untested.hpp"

namespace benchrvv {
namespace {

using namespace results;

// A run is short if its table, with long series folded, is about a screenful.
constexpr std::int64_t most_table_lines = 50;
constexpr std::int64_t most_table_records = 10'000;
constexpr std::int64_t cases_in_sight = 20;

/// benchdnn's text ends with the failures again, which is of no use while they are in sight.
Options without_repeats(Options options, const Streams& streams, std::int64_t case_count) {
    if (streams.are_joined && case_count <= cases_in_sight) options.summarize_failures = false;
    return options;
}

void put(const std::string& lines) {
    std::fputs(lines.c_str(), stderr);
}

bool proves_little(const Check& check) {
    return check.constant_output || 2 * check.unspecified > check.compared;
}

std::string_view why_none_ran(const Run& run, const Summary& summary) {
    if (summary.skipped > 0) return "every one was skipped";
    if (run.shard.count > 1) return "this shard has none; use fewer shards than cases";
    return "none was selected (a --match sees a case without its default options)";
}

}  // namespace

Reporter::Reporter(const Options& options, Run run, std::int64_t case_count)
    : run_(std::move(run)),
      streams_(look_at_streams()),
      writer_(without_repeats(options, streams_, case_count)),
      progress_(case_count),
      case_count_(case_count),
      fails_fast_(options.fail_fast),
      stdout_shows_failures_(!streams_.stdout_is_put_away &&
                             (options.format == "table" || options.format == "text")),
      stdout_shows_counts_(stdout_shows_failures_ && options.format == "table") {
    if (streams_.stderr_is_terminal && !stdout_shows_failures_ && options.mode != Mode::list) {
        overview_.emplace();
    }
    writer_.begin(run_);
}

bool Reporter::wants_to_stop() const {
    return writer_.has_failed() || (fails_fast_ && summary_.has_failure(run_.strict));
}

std::set<std::string> Reporter::idle_kernels() const {
    std::set<std::string> names;
    for (const auto& [backend, reasons] : backends_.never_ran()) names.insert(backend);
    return names;
}

/// In a log, a message stays on its line, where grep finds it.
std::string Reporter::for_stderr(const std::string& lines) const {
    return streams_.stderr_is_terminal ? fitted(lines) : lines;
}

void Reporter::say(const std::string& lines) {
    if (lines.empty()) return;
    if (streams_.are_joined) {
        held_back_ += lines;
        return;
    }
    progress_.hide();
    put(lines);
}

void Reporter::remark_on(const Record& record) {
    if (!stdout_shows_failures_) say(for_stderr(failures_.add(record)));
    if (summary_.cases > most_table_records) overview_.reset();
    if (overview_) overview_->add(record);
    changes_.add(record);
    if (!record.passed()) return;
    if (record.check && record.unchecked.empty() && proves_little(*record.check)) ++weak_passes_;
    if (record.time && record.time->is_disturbed()) ++disturbed_;
    if (record.expected_failure) {
        say(fmt::format("case {} is listed as an expected failure, but passes: {}\n", record.index,
                        record.kernel.empty() ? record.arguments : record.label()));
    }
}

void Reporter::add(const std::vector<Record>& records) {
    for (const Record& record : records) {
        if (streams_.are_joined) progress_.hide();
        writer_.add(record);
        summary_.count(record);
        backends_.count(record);
        remark_on(record);
    }
    progress_.show(++cases_done_, summary_.failed);
}

void Reporter::show_table() const {
    if (!overview_) return;
    const std::string table = overview_->draw(run_, false);
    if (std::ranges::count(table, '\n') <= most_table_lines) put('\n' + table);
}

void Reporter::sum_up() const {
    if (!stdout_shows_failures_) {
        for (const std::string& line : changes_.describe(run_)) put(for_stderr(line + '\n'));
    }
    if (!stdout_shows_counts_) {
        for (const std::string& line : describe_advice(summary_)) put(line + '\n');
        tell("{} in {:.2f} s{}", describe_counts(summary_), summary_.seconds,
             summary_.interrupted ? " (stopped early)" : "");
        for (const std::string& line : describe_gaps(run_, summary_)) {
            put(for_stderr(line + '\n'));
        }
    }
    if (weak_passes_ > 0) {
        tell("{} passed on a constant or mostly unspecified output, which proves little",
             weak_passes_);
    }
    if (disturbed_ > 0) {
        tell("{} timed on a disturbed core; a higher --patience waits longer for a calm one",
             disturbed_);
    }
    if (const std::string counters = field(run_.machine, "counters");
        counters.starts_with("none:")) {
        tell("cycle counters: {}", counters);
    }
    if (!(streams_.are_joined && stdout_shows_failures_)) {
        for (const std::string& line : describe_untested(run_, summary_)) tell("{}", line);
    }
    if (summary_.none_ran() && summary_.never_ran.empty() && !summary_.interrupted) {
        tell("no case ran: {}", why_none_ran(run_, summary_));
    }
}

int Reporter::finish(bool interrupted, const std::set<std::string>& used_elsewhere,
                     std::vector<Advice> advice) {
    progress_.hide();
    summary_.advice = std::move(advice);
    summary_.interrupted = interrupted || cases_done_ < case_count_;
    if (!summary_.interrupted) summary_.never_ran = backends_.never_ran();
    if (summary_.interrupted) summary_.unreached.reset();
    for (const std::string& backend : used_elsewhere) summary_.never_ran.erase(backend);
    summary_.seconds = rounded(stopwatch_.seconds());
    writer_.finish(summary_);
    put(held_back_ + for_stderr(failures_.conclude()));
    show_table();
    sum_up();
    writer_.throw_if_failed();
    return summary_.exit_status(run_.strict);
}

}  // namespace benchrvv

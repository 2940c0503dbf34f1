#include "driver/run/reporter.hpp"

#include <unistd.h>

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "driver/results/describe.hpp"

namespace benchrvv {
namespace {

std::string explain_failure(const Json& json) {
    const results::Record record = results::to_record(json);
    std::string text = fmt::format("case {} {} ({}): {}\n", record.index, name_of(record.status),
                                   record.failure, record.reason);
    if (record.check) {
        for (const results::WrongValue& value : record.check->first_mismatches) {
            text += fmt::format("  {}[{}]: {}\n", value.tensor, fmt::join(value.coordinates, ","),
                                results::describe(value));
        }
    }
    text += fmt::format("  repro: {}", record.repro);
    if (json.contains("shrunk")) text += "\n  shrunk: " + json["shrunk"].get<std::string>();
    return text;
}

bool proves_little(const Json& check) {
    return check.contains("constant_output") ||
           2 * check.value("unspecified", std::int64_t{0}) > check["compared"].get<std::int64_t>();
}

bool is_disturbed(const Json& time) {
    return time["emulated"] == false &&
           time.value("loop_cycles", 0.0) >
               results::calm_margin * time.value("least_loop_cycles", 0.0);
}

}  // namespace

Reporter::Reporter(const Options& options, const Json& run, std::int64_t case_count)
    : writer_(open_writers(options)),
      progress_(case_count),
      case_count_(case_count),
      shares_terminal_(isatty(STDOUT_FILENO) != 0),
      ends_mid_line_(shares_terminal_ && options.format == "json") {
    if (options.shard.count > 1) why_none_ran_ = "this shard has none; use fewer shards than cases";
    writer_->begin(run);
}

void Reporter::tell(const std::string& message) {
    progress_.hide();
    fmt::print(stderr, "{}{}\n", std::exchange(mid_line_, false) ? "\n" : "", message);
}

void Reporter::count(const Json& record) {
    const auto& status = record["status"].get_ref<const std::string&>();
    const bool expected = record.contains("expected_failure");
    ++records_;
    if (status == "listed") {
        ++listed_;
    } else if (status == "skipped") {
        ++skipped_;
        why_none_ran_ = record["reason"];
    } else if (status == "passed") {
        ++passed_;
        if (record.contains("check") && proves_little(record["check"])) ++weak_passes_;
        if (record.contains("time") && is_disturbed(record["time"])) ++disturbed_;
        if (!expected) return;
        ++unexpected_passes_;
        tell(fmt::format("case {} is listed as an expected failure, but passes: {}",
                         record["index"].get<std::int64_t>(), record["case"].get<std::string>()));
    } else if (expected) {
        ++expected_failures_;
    } else {
        ++failed_;
        tell(explain_failure(record));
    }
}

void Reporter::add(const std::vector<Json>& records) {
    for (const Json& record : records) {
        if (shares_terminal_) progress_.hide();
        writer_->add(record);
        mid_line_ = ends_mid_line_;
        count(record);
    }
    progress_.show(++cases_done_, failed_);
}

int Reporter::finish(bool interrupted) {
    progress_.hide();
    interrupted = interrupted || cases_done_ < case_count_;
    Json summary{
        {"cases", records_}, {"passed", passed_}, {"failed", failed_}, {"skipped", skipped_}};
    std::string line = fmt::format("{} passed, {} failed, {} skipped", passed_, failed_, skipped_);
    const auto add_count = [&](const char* field, std::int64_t number, std::string_view words) {
        if (number == 0) return;
        summary[field] = number;
        line += fmt::format(", {} {}", number, words);
    };
    add_count("listed", listed_, "listed");
    add_count("expected_failures", expected_failures_, "failed as expected");
    add_count("unexpected_passes", unexpected_passes_, "passed unexpectedly");
    if (interrupted) summary["interrupted"] = true;
    summary["seconds"] = std::round(stopwatch_.seconds() * 1e3) / 1e3;
    writer_->finish(summary);
    mid_line_ = false;

    tell(fmt::format("{} in {:.2f} s{}", line, stopwatch_.seconds(),
                     interrupted ? " (stopped early)" : ""));
    if (weak_passes_ > 0) {
        tell(fmt::format(
            "{} passed with a constant or mostly unspecified expected output, which proves little",
            weak_passes_));
    }
    if (disturbed_ > 0) {
        tell(fmt::format(
            "{} timed on a disturbed core; a higher --patience waits longer for a calm one",
            disturbed_));
    }
    const bool any_ran = passed_ + failed_ + listed_ + expected_failures_ > 0;
    if (!any_ran && !interrupted) {
        tell("no case ran: " + why_none_ran_);
    }
    return any_ran && failed_ == 0 ? 0 : 1;
}

}  // namespace benchrvv

#include "driver/results/formats/perf_template.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/error.hpp"
#include "driver/results/escape.hpp"

namespace benchrvv::results {
namespace {

/// The keys that name an option. Those of benchdnn's other drivers are always empty.
constexpr std::array parameter_keys{
    "desc", "alg",      "dir",    "dt",         "sdt",       "ddt", "tag",  "stag",
    "dtag", "flags",    "mb",     "ctx-init",   "ctx-exe",   "cfg", "axis", "group",
    "prop", "stat_tag", "bia_dt", "activation", "direction", "wtag"};

/// benchdnn gives each driver the columns of these that it has options for, in this order.
std::string csv_columns(const Record& record) {
    std::vector<std::string_view> keys;
    for (const char* key :
         {"dir", "dt", "sdt", "ddt", "tag", "stag", "dtag", "stat_tag", "alg", "axis", "flags"}) {
        if (std::ranges::count(record.parameters, key, &Fields::value_type::first) > 0)
            keys.emplace_back(key);
    }
    // A driver that benchdnn lacks may have next to none of them.
    if (keys.size() < 2) keys = {"dir", "dt", "tag", "alg"};
    return fmt::format("%{}%", fmt::join(keys, "%,%"));
}

std::string template_of(const Record& record) {
    constexpr std::string_view start = "perf,%engine%,%impl%,%name%";
    constexpr std::string_view end = "%Gops%,%+ctime%,%-time%,%-Gflops%,%0time%,%0Gflops%";
    if (record.perf_template.empty() || record.perf_template == "def") {
        return fmt::format("{},%prb%,{}", start, end);
    }
    if (record.perf_template != "csv") return record.perf_template;
    return fmt::format("{},{},%attr%,%desc%,{}", start, csv_columns(record), end);
}

/// Replaces each `%key%` by what `value` makes of the key.
template <class Value>
std::string substitute(std::string_view text, Value value) {
    std::string result;
    for (std::size_t open = 0; (open = text.find('%')) != std::string_view::npos;) {
        const std::size_t close = text.find('%', open + 1);
        if (close == std::string_view::npos) {
            throw InputError(
                fmt::format("'{}' in the perf template has no closing %", text.substr(open)));
        }
        result += text.substr(0, open);
        result += value(text.substr(open + 1, close - open - 1));
        text.remove_prefix(close + 1);
    }
    return result.append(text);
}

/// Removes the first character of `key` if it is one of `choices`, and returns it.
char take_prefix(std::string_view& key, std::string_view choices) {
    if (key.empty() || choices.find(key.front()) == std::string_view::npos) return '\0';
    const char prefix = key.front();
    key.remove_prefix(1);
    return prefix;
}

/// The attributes that the case spells out, each followed by a space as in benchdnn.
std::string attributes_of(const Record& record) {
    std::string attributes;
    for (const auto& [name, value] : record.parameters) {
        if (name.starts_with("attr-") && !value.empty())
            attributes += fmt::format("--{}={} ", name, value);
    }
    return attributes;
}

std::optional<std::string> text_value(std::string_view key, const Record& record) {
    if (key == "driver") return record.driver;
    if (key == "engine") return "cpu";
    if (key == "impl") return record.implementation;
    if (key == "idx") return std::to_string(record.index);
    if (key == "name") return record.name;
    if (key == "attr") return attributes_of(record);
    if (std::ranges::find(parameter_keys, key) == parameter_keys.end()) return std::nullopt;
    return field(record.parameters, key);
}

std::optional<double> number_value(std::string_view key, char statistic, const Record& record) {
    const Time none;
    const Time& time = record.time ? *record.time : none;
    const double nanoseconds = statistic == '0'   ? time.mean_ns
                               : statistic == '+' ? time.max_ns
                                                  : time.min_ns;
    const auto per_second = [&](double amount) {
        return nanoseconds > 0 ? amount / nanoseconds * 1e9 : 0;
    };
    if (key == "time") return nanoseconds / 1e6;
    if (key == "clocks") return time.cycles.value_or(0);
    if (key == "freq") return per_second(time.cycles.value_or(0));
    if (key == "bw") return per_second(static_cast<double>(record.bytes()));
    if (key == "ibytes") return record.bytes_read;
    if (key == "obytes") return record.bytes_written;
    if (key == "iobytes") return record.bytes();
    if (key == "ctime" || key == "cptime") return record.prepare_ns / 1e6;
    // benchdnn counts no operations for these drivers, and a kernel here has no descriptor step.
    if (key == "ops" || key == "flops" || key == "cpdtime") return 0;
    return std::nullopt;
}

std::string value_of(std::string_view whole_key, const Record& record, std::string_view problem) {
    std::string_view key = whole_key;
    const char statistic = take_prefix(key, "-0+");
    const char unit = take_prefix(key, "KMG");
    if (key == "prb") return std::string(problem);
    if (const auto text = text_value(key, record)) {
        const bool is_users = key == "name" || key == "desc" || key == "impl";
        return is_users && record.perf_template == "csv" ? csv_text(*text) : *text;
    }
    if (const auto number = number_value(key, statistic, record)) {
        const double scale = unit == 'K' ? 1e3 : unit == 'M' ? 1e6 : unit == 'G' ? 1e9 : 1;
        return fmt::format("{:g}", *number / scale);
    }
    throw InputError(fmt::format("the perf template has an unknown key '%{}%'", whole_key));
}

std::string heading_of(std::string_view key) {
    const char statistic = take_prefix(key, "-0+");
    const char* prefix = statistic == '-'   ? "min_"
                         : statistic == '0' ? "avg_"
                         : statistic == '+' ? "max_"
                                            : "";
    return fmt::format("{}{}", prefix, key);
}

}  // namespace

void check_perf_template(std::string_view text) {
    perf_line(Record{.perf_template = std::string(text)}, "");
}

std::string perf_header(const Record& record) {
    const std::string text = template_of(record);
    return fmt::format("Template entries: {}\n{}\n", text, substitute(text, heading_of));
}

std::string perf_line(const Record& record, std::string_view problem) {
    const auto value = [&](std::string_view key) { return value_of(key, record, problem); };
    return substitute(template_of(record), value) + '\n';
}

}  // namespace benchrvv::results

#include "driver/cli/run_values.hpp"

#include <algorithm>
#include <bit>

#include "driver/grammar/text.hpp"
#include "driver/process/cpus.hpp"
#include "driver/process/failure.hpp"
#include "driver/results/threshold.hpp"
#include "driver/results/writer.hpp"

namespace benchrvv::cli {
namespace {

constexpr int last_cpu = 1023;

std::vector<std::string> parse_words(std::string_view text) {
    const std::vector<std::string_view> words = split(text, ',');
    if (std::ranges::count(words, "") > 0) refuse("the list has an empty element");
    return {words.begin(), words.end()};
}

std::pair<std::string_view, std::string_view> parse_pair(std::string_view text, char separator,
                                                         std::string_view form) {
    const std::size_t middle = text.find(separator);
    if (middle == std::string_view::npos || middle == 0 || middle + 1 == text.size()) {
        refuse("the form is {}", form);
    }
    return {text.substr(0, middle), text.substr(middle + 1)};
}

double parse_positive(std::string_view text, double high) {
    const double value = parse_double(text);
    if (!(value > 0 && value <= high)) refuse("it must be above 0 and at most {}", high);
    return value;
}

/// One for each thread, from the end, because the first CPU tends to serve the interrupts.
void pin_to_last_cpus(Options& options) {
    const std::vector<int> allowed = allowed_cpus();
    const auto count = std::min<std::ptrdiff_t>(options.threads, std::ssize(allowed));
    options.pinned_cpus.assign(allowed.rbegin(), allowed.rbegin() + count);
}

}  // namespace

void set_mode(Options& options, std::string_view text) {
    using enum Mode;
    constexpr std::array<Mode, mode_names.size()> modes{
        check, time, check_and_time, model, accuracy, list, initialize, run, bitwise, time, time};
    const std::size_t index = find_name(text, mode_names, "mode");
    options.mode = modes.at(index);
    if (mode_names.at(index) == "F") options.max_milliseconds = 10;
    if (mode_names.at(index) == "S") {
        options.fixed_samples = 1;
        options.warm_up = false;
    }
}

void set_backends(Options& options, std::string_view text) {
    options.backends = parse_words(text);
}

void set_vlens(Options& options, std::string_view text) {
    options.vlens.clear();
    for (const std::string& word : parse_words(text)) {
        const std::int64_t bits = parse_integer(word);
        if (bits < 128 || bits > 1024 || !std::has_single_bit(static_cast<unsigned>(bits))) {
            refuse("a VLEN is 128, 256, 512 or 1024, not {}", bits);
        }
        options.vlens.push_back(static_cast<int>(bits));
    }
}

void set_cpus(Options& options, std::string_view text) {
    options.cpus = parse_words(text);
}

void set_timeout(Options& options, std::string_view text) {
    options.timeout = parse_positive(text, 1e6);
}

void set_threshold(Options& options, std::string_view text) {
    options.threshold = results::threshold_of(std::string(text));
}

void set_shard(Options& options, std::string_view text) {
    const auto [index, count] = parse_pair(text, '/', "I/N, with I from 1 to N");
    options.shard.count = static_cast<int>(parse_integer(count, 1, 1'000'000));
    const std::int64_t number = parse_integer(index);
    if (number < 1 || number > options.shard.count) refuse("I runs from 1 to {}", count);
    options.shard.index = static_cast<int>(number);
}

void set_time_limit(Options& options, std::string_view text) {
    options.max_milliseconds = parse_positive(text, 1e9);
}

void set_cold_cache(Options& options, std::string_view text) {
    constexpr std::array<std::string_view, 6> names{"none", "false", "true",
                                                    "all",  "wei",   "custom"};
    const std::vector<std::string_view> parts = split(text, '+');
    options.cold_cache = find_name(parts.front(), names, "cache mode") > 1;
    if (parts.size() > 2 || (parts.size() == 2 && split(parts[1], ':').front() != "tlb")) {
        refuse("only +tlb[:SIZE] may follow the cache mode");
    }
}

void set_pinned_cpus(Options& options, std::string_view text) {
    options.pinned_cpus.clear();
    if (text == "true") return pin_to_last_cpus(options);
    for (const std::string_view span : split(text, ',')) {
        const std::size_t dash = span.find('-');
        const std::int64_t first = parse_integer(span.substr(0, dash), 0, last_cpu);
        const std::int64_t last = parse_integer(span.substr(dash + 1), first, last_cpu);
        for (auto cpu = static_cast<int>(first); cpu <= last; ++cpu) {
            if (std::ranges::count(options.pinned_cpus, cpu) > 0)
                refuse("it has CPU {} twice", cpu);
            options.pinned_cpus.push_back(cpu);
        }
    }
}

void set_points(Options& options, std::string_view text) {
    options.points = lower_case(text) == "all" ? 0 : parse_integer(text, 1);
}

std::string parse_format(std::string_view text) {
    const std::vector<std::string_view> names = format_names();
    return std::string(names[find_name(text, names, "format")]);
}

void add_output(Options& options, std::string_view text) {
    const auto [format, path] = parse_pair(text, ':', "FORMAT:PATH, as in junit:results.xml");
    options.outputs.push_back({parse_format(format), std::string(path)});
}

void set_summary(Options& options, std::string_view text) {
    constexpr std::array<std::string_view, 3> names{"failures", "impl", "impl-csv"};
    for (const std::string_view part : split(text, '+')) {
        const bool wanted = !part.starts_with("no-");
        const std::string_view name =
            names.at(find_name(without_prefix(part, "no-"), names, "summary"));
        if (name == "failures") options.summarize_failures = wanted;
        if (name == "impl") options.summarize_implementations = wanted;
    }
}

void check_engine(Options& /*options*/, std::string_view text) {
    if (lower_case(text) != "cpu" && lower_case(text) != "cpu:0") refuse("the only engine is cpu");
}

std::vector<std::string> parse_failure_kinds(std::string_view text) {
    if (text.empty()) return {};
    constexpr const auto& names = names_of<FailureKind>;
    std::vector<std::string> kinds = parse_words(text);
    for (std::string& kind : kinds) kind = names.at(find_name(kind, names, "kind of failure"));
    return kinds;
}

ImplementationFilter parse_filter(std::string_view text, bool skip) {
    if (text.empty()) return {};
    ImplementationFilter filter{.names = parse_words(text), .skip = skip};
    // benchdnn's files may quote a name that has a colon.
    for (std::string& name : filter.names) std::erase(name, '"');
    if (std::ranges::count(filter.names, "") > 0) refuse("the list has an empty element");
    return filter;
}

}  // namespace benchrvv::cli

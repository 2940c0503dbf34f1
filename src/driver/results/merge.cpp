#include "driver/results/merge.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "driver/error.hpp"
#include "driver/message.hpp"
#include "driver/results/changes.hpp"
#include "driver/results/describe.hpp"
#include "driver/results/never_ran.hpp"
#include "driver/results/stored.hpp"
#include "driver/results/stored_advice.hpp"
#include "driver/results/untested.hpp"
#include "driver/results/writer.hpp"

namespace benchrvv::results {
namespace {

constexpr std::size_t missing_shards_to_name = 20;

struct Part {
    std::string path;
    Json run;
    Json summary;
    Run settings;
    /// Of each kernel. A shard need not have a case of every one.
    std::map<std::string, std::set<std::string>> backends;
};

/// The records of each case, as lines of JSON, which take a tenth of the memory of parsed ones.
using Lines = std::map<std::int64_t, std::vector<std::string>>;

Part read_part(const std::string& path, Lines& lines) {
    decltype(Part::backends) backends;
    const Json document = read_document(path, [&](const Json& json, Record&& record) {
        lines[record.index].push_back(to_line(json));
        if (!record.backend.empty()) backends[record.kernel].insert(std::move(record.backend));
    });
    const Json& run = document["run"];
    return {path, run, document["summary"], run.get<Run>(), backends};
}

void check_same_run(const Part& first, const Part& other) {
    const auto refuse = [&](std::string_view cause) {
        throw InputError(
            fmt::format("{} and {} are not shards of one run: {}", first.path, other.path, cause));
    };
    for (const auto& [kernel, backends] : first.backends) {
        const auto theirs = other.backends.find(kernel);
        if (theirs != other.backends.end() && theirs->second != backends)
            refuse("their backends differ");
    }
    if (const auto cause = why_not_shards(first.settings, other.settings)) refuse(*cause);
    for (const std::string& sentence : differences(first.settings, other.settings)) {
        tell("benchrvv: {} and {}: {}", first.path, other.path, sentence);
    }
}

void check_each_shard_once(const std::vector<Part>& parts) {
    std::map<int, std::string> paths;
    const int count = parts.front().settings.shard.count;
    for (const Part& part : parts) {
        const auto [earlier, added] = paths.emplace(part.settings.shard.index, part.path);
        if (added) continue;
        throw InputError(fmt::format("{} and {} are both shard {}/{}", earlier->second, part.path,
                                     part.settings.shard.index, count));
    }
    std::vector<std::string> missing;
    for (int index = 1; index <= count && missing.size() < missing_shards_to_name; ++index) {
        if (!paths.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
    }
    if (missing.empty()) return;
    throw InputError(fmt::format("only {} of {} shards were given; missing: {}", parts.size(),
                                 count, fmt::join(missing, ", ")));
}

std::string without_shard_option(std::string command) {
    for (const char* option : {" --shard=", " shard="}) {
        const std::size_t start = command.find(option);
        if (start != std::string::npos) command.erase(start, command.find(' ', start + 1) - start);
    }
    return command;
}

Json whole_run(const std::vector<Part>& parts) {
    Json run = parts.front().run;
    run.erase("shard");
    run.erase("selection");
    run.erase("options");
    run["command"] = without_shard_option(parts.front().settings.command);
    const auto started = [](const Part& part) { return part.settings.started; };
    run["started"] = started(*std::ranges::min_element(parts, {}, started));
    // The whole run lacks every check that the emulator of any shard lacked.
    for (const Part& part : parts) {
        for (const std::string& check : part.settings.checks_off) {
            Json& checks = run["checks_off"];
            if (std::find(checks.begin(), checks.end(), check) == checks.end())
                checks.push_back(check);
        }
    }
    return run;
}

/// Counts and seconds add up, and a flag is set if any shard has it set. Working on the JSON keeps
/// the members that this release does not know.
void add_up(Json& total, const Json& part) {
    for (const auto& [name, value] : part.items()) {
        Json& sum = total[name];
        if (value.is_object() && sum.is_object()) {
            add_up(sum, value);
        } else if (value.is_number() && sum.is_number()) {
            sum = json_number(rounded(sum.get<double>() + value.get<double>()));
        } else if (sum.is_null() || value == true) {
            sum = value;
        }
    }
}

/// The lines that every shard has left out. Nothing unless each of them can tell.
std::optional<std::vector<std::string>> unreached_by_all(const std::vector<Part>& parts) {
    auto lines = parts.front().summary.get<Summary>().unreached;
    for (const Part& part : parts) {
        const auto own = part.summary.get<Summary>().unreached;
        if (!lines || !own) return {};
        const std::set<std::string> left_out(own->begin(), own->end());
        std::erase_if(*lines, [&](const std::string& line) { return !left_out.contains(line); });
    }
    return lines;
}

template <class Section>
Section as_stored(const Json& json) {
    auto section = json.get<Section>();
    section.as_stored = to_line(json);
    return section;
}

}  // namespace

int merge(const std::vector<std::string>& paths, const Options& options) {
    Lines lines;
    std::vector<Part> parts;
    parts.reserve(paths.size());
    for (const std::string& path : paths) parts.push_back(read_part(path, lines));
    for (const Part& part : parts) check_same_run(parts.front(), part);
    check_each_shard_once(parts);

    const auto run = as_stored<Run>(whole_run(parts));
    Json total = Json::object();
    for (const Part& part : parts) add_up(total, part.summary);
    if (std::ssize(lines) < run.total_cases) {
        tell("benchrvv: the shards hold only {} of {} cases: one stopped early", lines.size(),
             run.total_cases);
        total["interrupted"] = true;
    }

    Writer writer(options);
    writer.begin(run);
    BackendTally backends;
    StoredAdvice needs;
    Changes changes;
    for (const auto& [index, records] : lines) {
        for (const std::string& line : records) {
            const auto record = as_stored<Record>(Json::parse(line));
            backends.count(record);
            needs.add(record);
            changes.add(record);
            writer.add(record);
        }
    }
    // Only all the records together tell which kernels never ran.
    total.erase("never_ran");
    if (const auto idle = backends.never_ran(); !idle.empty() && !total.contains("interrupted")) {
        total["never_ran"] = idle;
    }
    total.erase("unreached");
    if (const auto unreached = unreached_by_all(parts)) total["unreached"] = *unreached;
    // A shard's advice holds for its own cases alone.
    total.erase("advice");
    const std::vector<Advice> advice = needs.advice();
    if (!advice.empty()) total["advice"] = advice;
    auto summary = as_stored<Summary>(total);
    summary.advice = advice;
    writer.finish(summary);
    writer.throw_if_failed();

    if (options.format != "table" && options.format != "text") {
        for (const std::string& line : changes.describe(run)) tell("{}", line);
    }
    tell("merged {} shards: {}", parts.size(), describe_counts(summary));
    for (const std::string& line : describe_gaps(run, summary)) tell("{}", line);
    for (const std::string& line : describe_untested(run, summary)) tell("{}", line);
    return summary.exit_status(run.strict);
}

}  // namespace benchrvv::results

#include "driver/results/merge.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "driver/error.hpp"
#include "driver/results/stored.hpp"
#include "driver/results/writer.hpp"

namespace benchrvv::results {
namespace {

constexpr std::size_t missing_shards_to_name = 20;

struct Part {
    std::string path;
    Json run;
    Json summary;
    Shard shard;
    std::set<std::string> backends;
};

/// The records of each case, as lines of JSON, which take a tenth of the memory of parsed ones.
using Lines = std::map<std::int64_t, std::vector<std::string>>;

Part read_part(const std::string& path, Lines& lines) {
    std::set<std::string> backends;
    const Json document = read_document(path, [&](const Json& json, Record&& record) {
        lines[record.index].push_back(to_line(json));
        if (!record.backend.empty()) backends.insert(std::move(record.backend));
    });
    const Json& run = document["run"];
    return {path, run, document["summary"], to_run(run).shard, backends};
}

void check_same_run(const Part& first, const Part& other) {
    const auto refuse = [&](std::string_view cause) {
        throw InputError(
            fmt::format("{} and {} are not shards of one run: {}", first.path, other.path, cause));
    };
    const auto differs = [&](const char* name) {
        return first.run.value(name, Json()) != other.run.value(name, Json());
    };
    if (first.shard.count != other.shard.count) {
        refuse(fmt::format("one is a part of {} and the other of {}", first.shard.count,
                           other.shard.count));
    }
    if (differs("selection") || differs("total_cases")) refuse("they were given different cases");
    if (!first.backends.empty() && !other.backends.empty() && first.backends != other.backends) {
        refuse("their backends differ");
    }
    for (const char* name : {"version", "mode", "seed", "tolerance", "threads", "offset",
                             "cold_cache", "vlens", "cpus"}) {
        if (differs(name)) refuse(fmt::format("they differ in {}", name));
    }
    for (const std::string& sentence : differences(to_run(first.run), to_run(other.run))) {
        fmt::print(stderr, "benchrvv: {} and {}: {}\n", first.path, other.path, sentence);
    }
}

void check_each_shard_once(const std::vector<Part>& parts) {
    std::map<int, std::string> paths;
    const int count = parts.front().shard.count;
    for (const Part& part : parts) {
        const auto [earlier, added] = paths.emplace(part.shard.index, part.path);
        if (added) continue;
        throw InputError(fmt::format("{} and {} are both shard {}/{}", earlier->second, part.path,
                                     part.shard.index, count));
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
    run["command"] = without_shard_option(to_run(run).command);
    for (const Part& part : parts) {
        if (to_run(part.run).started < to_run(run).started)
            run["started"] = to_run(part.run).started;
    }
    return run;
}

/// Counts and seconds add up, and a flag is set if any shard has it set.
Json whole_summary(const std::vector<Part>& parts) {
    Json total = Json::object();
    for (const Part& part : parts) {
        for (const auto& [name, value] : part.summary.items()) {
            if (value.is_boolean()) {
                total[name] = total.value(name, false) || value.get<bool>();
            } else if (value.is_number_integer() && !total.value(name, Json()).is_number_float()) {
                total[name] = total.value(name, std::int64_t{0}) + value.get<std::int64_t>();
            } else if (value.is_number()) {
                const double sum = total.value(name, 0.0) + value.get<double>();
                total[name] = std::round(sum * 1e3) / 1e3;
            }
        }
    }
    return total;
}

}  // namespace

int merge(const std::vector<std::string>& paths, const Options& options) {
    Lines lines;
    std::vector<Part> parts;
    parts.reserve(paths.size());
    for (const std::string& path : paths) parts.push_back(read_part(path, lines));
    for (const Part& part : parts) check_same_run(parts.front(), part);
    check_each_shard_once(parts);

    const Json run = whole_run(parts);
    Json summary = whole_summary(parts);
    const std::int64_t expected = to_run(run).total_cases;
    if (std::ssize(lines) < expected) {
        fmt::print(stderr, "benchrvv: the shards hold only {} of {} cases: one stopped early\n",
                   lines.size(), expected);
        summary["interrupted"] = true;
    }

    const auto writer = open_writers(options);
    writer->begin(run);
    for (const auto& [index, records] : lines) {
        for (const std::string& line : records) writer->add(Json::parse(line));
    }
    writer->finish(summary);

    const Summary total = to_summary(summary);
    fmt::print(stderr, "merged {} shards: {} passed, {} failed, {} skipped\n", parts.size(),
               total.passed, total.failed, total.skipped);
    return total.failed > 0 || total.interrupted || total.cases == total.skipped ? 1 : 0;
}

}  // namespace benchrvv::results

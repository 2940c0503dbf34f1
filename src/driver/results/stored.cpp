#include "driver/results/stored.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "driver/error.hpp"
#include "driver/message.hpp"
#include "driver/results/output.hpp"

namespace benchrvv::results {
namespace {

constexpr int deepest_nesting = 32;

/// Without the library's `[json.exception...]` tag.
std::string message_of(const std::exception& error) {
    const std::string_view text = error.what();
    return std::string(text.starts_with('[') ? text.substr(text.find("] ") + 2) : text);
}

std::string name_of_file(const std::string& path) {
    return path == "-" ? "stdin" : path;
}

[[noreturn]] void refuse(const std::string& path, std::string_view cause) {
    throw InputError(fmt::format("{} {}", name_of_file(path), cause));
}

/// After a power cut, a file may end in zeros where its last data never reached the disk.
bool is_at_end(std::FILE* file) {
    if (std::feof(file) != 0) return true;
    if (std::fgetc(file) != 0) return false;
    while (std::fgetc(file) == 0) {
    }
    return std::feof(file) != 0;
}

/// Nothing if the file ends before its JSON does.
std::optional<Json> parse(const std::string& path, const Json::parser_callback_t& callback) {
    const File file(path == "-" ? stdin : std::fopen(path.c_str(), "re"), std::fclose);
    const int first = file ? std::ungetc(std::fgetc(file.get()), file.get()) : EOF;
    if (!file || std::ferror(file.get())) {
        refuse(path, fmt::format("cannot be read: {}", std::strerror(errno)));
    }
    if (first == EOF) refuse(path, "is empty");
    if (first == 0xFF || first == 0xFE) refuse(path, "is UTF-16; save it as UTF-8");
    try {
        return Json::parse(file.get(), callback);
    } catch (const Json::exception& error) {
        if (is_at_end(file.get())) return std::nullopt;
        refuse(path,
               fmt::format("is not JSON, as --format=json writes: {:.200}", message_of(error)));
    }
}

/// What a killed run would have written if it had been interrupted instead. `start` has the
/// members before the records, and `summary` counts the records that are whole.
Json as_interrupted(const std::string& path, Json start, Summary summary) {
    if (!start.contains("schema") || !start.contains("run")) {
        refuse(path, "is truncated before its first record. Was the run killed, or the disk full?");
    }
    tell("benchrvv: {} is truncated; its {} whole records count as an interrupted run",
         name_of_file(path), summary.cases);
    summary.interrupted = true;
    start["cases"] = Json::array();
    start["summary"] = summary;
    return start;
}

void check_outline(const std::string& path, const Json& document) {
    const auto has = [&](const char* name, Json::value_t type) {
        return document.contains(name) && document[name].type() == type;
    };
    if (!has("schema", Json::value_t::number_unsigned)) {
        refuse(path, "is not a benchrvv result file: it has no \"schema\" number");
    }
    if (document["schema"] != schema_version) {
        refuse(path, fmt::format("has schema {}, and this benchrvv reads schema {}",
                                 to_line(document["schema"]), schema_version));
    }
    if (!has("run", Json::value_t::object) || !has("cases", Json::value_t::array) ||
        !document["cases"].empty() || !has("summary", Json::value_t::object)) {
        refuse(path, R"(is not a benchrvv result file: it needs "run", "cases" and "summary")");
    }
    try {
        document["run"].get<Run>();
        document["summary"].get<Summary>();
    } catch (const Json::exception& error) {
        refuse(path, fmt::format("has a bad run or summary: {}", message_of(error)));
    }
}

Fields settings_of(const Run& run) {
    Fields settings{
        {"version", run.version},
        {"mode", run.mode},
        {"threads", std::to_string(run.threads)},
        {"seed", std::to_string(run.seed)},
        {"tolerance", run.tolerance},
        {"offset", run.offset ? std::to_string(*run.offset) : "none"},
        {"cold-cache", run.cold_cache ? "on" : "off"},
        {"pin", run.pinned_cpus.empty() ? "off" : fmt::to_string(fmt::join(run.pinned_cpus, ","))}};
    settings.insert(settings.end(), run.machine.begin(), run.machine.end());
    return settings;
}

/// All of a run's section but what tells of one shard's own process and machine.
Json shared_by_shards(Run run) {
    run.machine.clear();
    Json shared = run;
    for (const char* own :
         {"command", "started", "shard", "pinned_cpus", "checks_off", "macros_off", "options"}) {
        shared.erase(own);
    }
    for (const auto& [name, text] : run.options) shared[name] = text;
    return shared;
}

}  // namespace

Json read_document(const std::string& path,
                   const std::function<void(const Json&, Record&&)>& visit) {
    using Event = Json::parse_event_t;
    std::string member;
    Json start = Json::object();
    Summary summary;
    // It waits, because a wrong schema, which may come later in the file, is the better message.
    std::string first_fault;
    std::optional<Json> whole = parse(path, [&](int depth, Event event, Json& value) {
        if (depth > deepest_nesting) refuse(path, "is nested too deeply to be a result file");
        if (depth == 1 && event == Event::key) member = value;
        if (depth == 1 && (event == Event::value || event == Event::object_end))
            start[member] = value;
        if (member != "cases" || depth != 2 || event != Event::object_end) return true;
        if (!first_fault.empty()) return false;
        try {
            auto record = value.get<Record>();
            summary.count(record);
            visit(value, std::move(record));
        } catch (const std::exception& error) {
            first_fault = fmt::format("has a bad record, number {}: {}", summary.cases + 1,
                                      message_of(error));
        }
        return false;
    });
    Json document = whole ? std::move(*whole) : as_interrupted(path, start, summary);
    check_outline(path, document);
    if (!first_fault.empty()) refuse(path, first_fault);
    return document;
}

Results read_results(const std::string& path) {
    Results results{.path = name_of_file(path)};
    const Json document = read_document(
        path, [&](const Json&, Record&& record) { results.records.push_back(std::move(record)); });
    results.run = document["run"].get<Run>();
    results.summary = document["summary"].get<Summary>();
    results.shards = {results.run.shard.index};
    return results;
}

std::vector<std::string> backends_of(const Results& results) {
    std::vector<std::string> names;
    for (const Record& record : results.records) {
        if (!record.backend.empty() && std::ranges::count(names, record.subject()) == 0) {
            names.push_back(record.subject());
        }
    }
    return names;
}

std::optional<std::string> why_not_shards(const Run& first, const Run& second) {
    if (first.shard.count != second.shard.count) {
        return fmt::format("one is a part of {} and the other of {}", first.shard.count,
                           second.shard.count);
    }
    if (first.selection != second.selection || first.total_cases != second.total_cases) {
        return "they were given different cases";
    }
    const Json ours = shared_by_shards(first);
    const Json theirs = shared_by_shards(second);
    for (const Json* either : {&ours, &theirs}) {
        for (const auto& [name, value] : either->items()) {
            if (ours.value(name, Json()) != theirs.value(name, Json()))
                return "they differ in " + name;
        }
    }
    // Files of release 0.2.0 show their `--isa` only in the CPU that was emulated.
    const auto agree_on = [&](const char* name) {
        return field(first.machine, name) == field(second.machine, name);
    };
    if (!first.vlens.empty() && agree_on("emulator") && !agree_on("isa"))
        return "they differ in isa";
    return std::nullopt;
}

std::vector<std::string> differences(const Run& first, const Run& second) {
    std::map<std::string, std::pair<std::string, std::string>> values;
    for (const auto& [name, value] : settings_of(first)) values[name].first = value;
    for (const auto& [name, value] : settings_of(second)) values[name].second = value;
    std::vector<std::string> sentences;
    for (const auto& [name, pair] : values) {
        if (pair.first == pair.second) continue;
        sentences.push_back(
            fmt::format("{} differs: '{}' and '{}'", name, pair.first, pair.second));
    }
    return sentences;
}

}  // namespace benchrvv::results

#include "driver/results/record/run.hpp"

#include <fmt/format.h>

#include "driver/results/record/members.hpp"

namespace benchrvv::results {

std::optional<std::string> Run::why_not_clear(const Run& earlier) const {
    // Modes A and CP see faults that no other does. Every mode that checks sees the rest.
    const bool checks = mode == "C" || mode == "CP" || mode == "M";
    if (mode != earlier.mode && (!checks || earlier.mode == "A" || earlier.mode == "CP")) {
        return checks ? "was not run again in mode " + earlier.mode : "was not checked again";
    }
    // A fault may show only with these settings.
    const auto with = [](std::string_view name) {
        return fmt::format("passed only with another --{}", name);
    };
    if (threads != earlier.threads) return with("threads");
    if (tolerance != earlier.tolerance) return with("tolerance");
    if (seed != earlier.seed) return with("seed");
    if (offset != earlier.offset) return with("offset");
    if (points != earlier.points) return with("points");
    if (earlier.check_reference_implementation && !check_reference_implementation) {
        return with("check-ref-impl");
    }
    if (checks_off.size() > earlier.checks_off.size()) {
        return "passed only under an emulator that checks less";
    }
    return std::nullopt;
}

std::vector<std::string> Run::repro_options(const std::vector<std::string>& target) const {
    std::vector<std::string> words;
    const auto add = [&](bool wanted, std::string_view name, const auto& value) {
        if (wanted) words.push_back(fmt::format("--{}={}", name, value));
    };
    add(mode != "C" && mode != "L", "mode", mode);
    words.insert(words.end(), target.begin(), target.end());
    add(threads != 1, "threads", threads);
    add(seed != 0, "seed", seed);
    add(!tolerance.empty() && tolerance != "strict", "tolerance", tolerance);
    add(offset.has_value(), "offset", offset.value_or(0));
    add(cold_cache, "cold-cache", "all");
    add(timeout.has_value(), "timeout", timeout.value_or(0));
    add(check_reference_implementation, "check-ref-impl", true);
    if (points) add(true, "points", *points == 0 ? "all" : std::to_string(*points));
    return words;
}

constexpr auto macro_members = [](auto members, auto& macro) {
    members.always("name", macro.name);
    members.always("place", macro.place);
    members.if_set("value", macro.value);
    members.always("flags", macro.flags);
};

void to_json(Json& json, const MacroOff& macro) {
    macro_members(Writing(json), macro);
}

void from_json(const Json& json, MacroOff& macro) {
    macro_members(Reading(json), macro);
}

constexpr auto shard_members = [](auto members, auto& shard) {
    members.always("index", shard.index);
    members.always("count", shard.count);
};

constexpr auto run_members = [](auto members, auto& run) {
    members.always("version", run.version);
    members.always("command", run.command);
    members.always("started", run.started);
    members.always("mode", run.mode);
    members.always("seed", run.seed);
    members.always("tolerance", run.tolerance);
    members.always("threads", run.threads);
    members.always("machine", run.machine);
    members.if_set("offset", run.offset);
    members.if_set("cold_cache", run.cold_cache);
    members.if_set("timeout", run.timeout);
    members.if_set("check_ref_impl", run.check_reference_implementation);
    members.if_set("strict", run.strict);
    members.if_set("points", run.points);
    members.if_set("pinned_cpus", run.pinned_cpus);
    members.if_set("vlens", run.vlens);
    members.if_set("cpus", run.cpus);
    members.if_set("checks_off", run.checks_off);
    members.if_set("macros_off", run.macros_off);
    members.if_set("builds", run.builds);
    members.if_set("project", run.project);
    members.if_set("against", run.against);
    members.always("total_cases", run.total_cases);
    members.if_set("selection", run.selection);
    members.if_set("options", run.options);
};

void to_json(Json& json, const Run& run) {
    run_members(Writing(json), run);
    if (run.shard.count > 1) shard_members(Writing(json["shard"]), run.shard);
    // The machine is only ever shown, so it is kept as text, but these are stored as numbers.
    for (const char* name : {"cores", "vlen"}) {
        const std::string number = field(run.machine, name);
        if (!number.empty()) json["machine"][name] = std::stoi(number);
    }
}

void from_json(const Json& json, Run& run) {
    run_members(Reading(json), run);
    if (json.contains("shard")) shard_members(Reading(json["shard"]), run.shard);
}

}  // namespace benchrvv::results

#include "driver/model/core_file.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>
#include <limits>
#include <ranges>
#include <set>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "driver/error.hpp"
#include "driver/json.hpp"
#include "driver/model/scoreboard.hpp"
#include "driver/process/isa.hpp"

namespace benchrvv {
namespace {

constexpr double max_cycles = 1e6;
constexpr double max_buffer = History::length - 1;

/// One JSON object. A member that nobody asks for is a mistake, such as a misspelt class.
class Section {
public:
    Section(const Json& json, std::string path) : json_(json), path_(std::move(path)) {}

    bool has(std::string_view name) {
        known_.emplace(name);
        return json_.contains(name);
    }

    Section section(std::string_view name) {
        if (!member(name).is_object()) refuse(name, "must be an object");
        return {member(name), fmt::format("{}{}.", path_, name)};
    }

    template <class Value>
    Value get(std::string_view name, std::string_view expected) {
        try {
            return member(name).get<Value>();
        } catch (const Json::exception&) {
            refuse(name, fmt::format("must be {}", expected));
        }
    }

    std::string text(std::string_view name) {
        const auto value = get<std::string>(name, "a string");
        if (value.empty()) refuse(name, "is empty");
        return value;
    }

    bool flag(std::string_view name) { return has(name) && get<bool>(name, "true or false"); }

    std::vector<std::string> texts(std::string_view name) {
        if (!has(name)) return {};
        const auto values = get<std::vector<std::string>>(name, "a list of strings");
        std::set<std::string> seen;
        for (const std::string& value : values) {
            if (!seen.insert(value).second) refuse(name, fmt::format("has '{}' twice", value));
        }
        return values;
    }

    double number(std::string_view name, double least, double most = max_cycles) {
        const std::string expected = fmt::format("a number from {} to {}", least, most);
        const auto value = get<double>(name, expected);
        if (value < least || value > most) refuse(name, "must be " + expected);
        return value;
    }

    int count(std::string_view name, int least, double most) {
        const double value = number(name, least, most);
        if (value != std::floor(value)) refuse(name, "must be a whole number");
        return static_cast<int>(value);
    }

    template <std::size_t length>
    std::array<double, length> positive_numbers(std::string_view name) {
        const std::string expected = fmt::format("a list of {} numbers above 0", length);
        const auto values = get<std::array<double, length>>(name, expected);
        const auto fits = [](double value) { return value > 0 && value <= max_cycles; };
        if (member(name).size() != length || !std::ranges::all_of(values, fits)) {
            refuse(name, "must be " + expected);
        }
        return values;
    }

    void require_nothing_else() const {
        for (const auto& item : json_.items()) {
            if (known_.contains(item.key())) continue;
            refuse(item.key(), fmt::format("is none of: {}", fmt::join(known_, ", ")));
        }
    }

    [[noreturn]] void refuse(std::string_view name, std::string_view cause) const {
        throw std::invalid_argument(fmt::format("'{}{}' {}", path_, name, cause));
    }

private:
    const Json& member(std::string_view name) {
        if (!has(name)) refuse(name, "is missing");
        return json_.at(name);
    }

    const Json& json_;
    std::string path_;
    std::set<std::string, std::less<>> known_;
};

Pipeline read_pipeline(Section section) {
    const Pipeline pipeline{
        .issue_width = section.count("issue_width", 1, 64),
        .reorder_window = section.count("reorder_window", 0, max_buffer),
        .taken_branch = section.number("taken_branch", 0),
        .vector_queue = section.count("vector_queue", 0, max_buffer),
        .step_cycles = section.number("step_cycles", 0),
        .waiting_instructions = section.count("waiting_instructions", 1, max_buffer),
        .store_to_load = section.number("store_to_load", 0),
        .store_to_load_per_register = section.number("store_to_load_per_register", 0),
        .to_scalar_blocks = section.flag("to_scalar_blocks"),
        .masked_on_one_pipe = section.flag("masked_on_one_pipe"),
        .short_vectors_are_faster = section.flag("short_vectors_are_faster")};
    section.require_nothing_else();
    return pipeline;
}

void read_scalar_prices(Section section, MeasuredCore& core) {
    for (const ScalarClass kind : all_of<ScalarClass>()) {
        if (!section.has(name_of(kind))) continue;
        const auto [cycles, latency] = section.positive_numbers<2>(name_of(kind));
        core.scalar.at(static_cast<std::size_t>(kind)) = {cycles, latency};
    }
    section.require_nothing_else();
}

/// The entry of `vector_latency` that holds for a class.
std::string_view latency_name(VectorClass kind) {
    using enum VectorClass;
    if (accesses_memory(kind)) return "load";
    if (kind == to_scalar) return "to_scalar";
    if (kind == float_fma || kind == float_widen) return "fma";
    return kind >= float_add && kind <= square_root ? "float" : "integer";
}

void read_vector_prices(Section& file, MeasuredCore& core) {
    Section cycles = file.section("vector");
    Section latencies = file.section("vector_latency");
    Section widths = file.section("by_width");
    std::vector<std::string> either = file.texts("on_either_pipe");
    for (const VectorClass kind : all_of<VectorClass>()) {
        const std::string_view name = name_of(kind);
        VectorPrice price{.latency = latencies.number(latency_name(kind), 0),
                          .either_pipe = !accesses_memory(kind) && std::erase(either, name) > 0};
        if (widths.has(name)) price.by_width = widths.positive_numbers<4>(name);
        if (!cycles.has(name)) continue;
        price.cycles = cycles.positive_numbers<5>(name);
        core.vector.at(static_cast<std::size_t>(kind)) = price;
    }
    if (!either.empty()) {
        file.refuse("on_either_pipe", fmt::format("names '{}', no class of arithmetic", either[0]));
    }
    for (const Section* section : {&cycles, &latencies, &widths}) section->require_nothing_else();
}

std::vector<MemoryLevel> read_memory(Section section) {
    std::vector<MemoryLevel> levels;
    for (const std::string name : {"L1", "L2", "DRAM"}) {
        Section figures = section.section(name);
        MemoryLevel level{.name = name, .bytes = std::numeric_limits<std::int64_t>::max()};
        if (name != "DRAM") level.bytes = std::int64_t{1024} * figures.count("KiB", 1, max_cycles);
        if (name != "L1") {
            constexpr double slowest = 0.001;
            level.read = figures.number("read", slowest);
            level.write = figures.number("write", slowest);
            level.update = figures.number("update", slowest);
            level.exposed = figures.number("exposed", 0, 1);
        }
        figures.require_nothing_else();
        levels.push_back(level);
    }
    section.require_nothing_else();
    return levels;
}

Isa read_isa(Section& file) {
    const std::string text = file.text("isa");
    const Isa isa = parse_isa(text);
    for (const std::string& name : isa.extensions) {
        if (is_known_extension(name)) continue;
        file.refuse("isa", fmt::format("names '{}', which is no extension that we know", name));
    }
    return isa;
}

/// The parser itself would keep the last of two entries of one name.
Json parse_with_distinct_keys(std::istream& stream) {
    struct OpenObject {
        std::set<std::string> keys;
        std::string last_key;
    };
    std::vector<OpenObject> open;
    const auto watch = [&](int /*depth*/, Json::parse_event_t event, const Json& parsed) {
        if (event == Json::parse_event_t::object_start) open.emplace_back();
        if (event == Json::parse_event_t::object_end) open.pop_back();
        if (event != Json::parse_event_t::key) return true;
        open.back().last_key = parsed.get<std::string>();
        if (open.back().keys.insert(open.back().last_key).second) return true;
        throw std::invalid_argument(
            fmt::format("'{}' is there twice",
                        fmt::join(std::views::transform(open, &OpenObject::last_key), ".")));
    };
    return Json::parse(stream, watch, true, /*ignore_comments=*/true);
}

MeasuredCore read_core(Section file) {
    const Isa isa = read_isa(file);
    MeasuredCore core{.name = file.text("name"),
                      .aliases = file.texts("aliases"),
                      .version = file.text("version"),
                      .vlen = file.count("vlen", 128, 1024),
                      .extensions = isa.extensions,
                      .traps_on_misaligned_elements = file.flag("traps_on_misaligned_elements"),
                      .gigahertz = file.number("gigahertz", 0.001, 100),
                      .pipeline = read_pipeline(file.section("pipeline")),
                      .memory = read_memory(file.section("memory"))};
    if (!std::has_single_bit(static_cast<unsigned>(core.vlen))) {
        file.refuse("vlen", "must be a power of two");
    }
    if (core.vlen < isa.least_vlen) {
        file.refuse("vlen", fmt::format("is less than the {} that 'isa' promises", isa.least_vlen));
    }
    read_scalar_prices(file.section("scalar"), core);
    read_vector_prices(file, core);
    file.require_nothing_else();
    return core;
}

}  // namespace

MeasuredCore read_core_file(const std::filesystem::path& path) {
    constexpr std::uintmax_t max_bytes = 1 << 20;
    try {
        std::ifstream stream(path);
        if (!stream || !is_regular_file(path)) throw std::invalid_argument("cannot be read");
        if (file_size(path) > max_bytes) throw std::invalid_argument("is larger than 1 MiB");
        const Json json = parse_with_distinct_keys(stream);
        if (!json.is_object()) throw std::invalid_argument("must be one object");
        return read_core({json, ""});
    } catch (const std::exception& error) {
        throw InputError(fmt::format("the core file {}: {}", path.string(), error.what()));
    }
}

}  // namespace benchrvv

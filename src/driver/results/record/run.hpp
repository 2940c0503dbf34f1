// The `run` section of the result document: the command, its settings and the machine.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/options.hpp"
#include "driver/results/record/against.hpp"
#include "driver/results/record/values.hpp"

namespace benchrvv::results {

/// A `__riscv_*` macro that the user's source tests, and that other flags would turn on.
struct MacroOff {
    std::string name;
    /// `FILE:LINE`
    std::string place;
    /// Empty, unless the macro is defined but too small for the test.
    std::string value;
    /// What to add to `--cflags`.
    std::string flags;

    bool operator==(const MacroOff&) const = default;
};

struct Run {
    std::string version;
    std::string command;
    std::string started;
    std::string mode;
    std::uint64_t seed = 0;
    std::string tolerance;
    int threads = 1;
    Fields machine;
    std::optional<std::int64_t> offset;
    bool cold_cache = false;
    std::optional<double> timeout;
    bool check_reference_implementation = false;
    bool strict = false;
    /// Absent for the default, and 0 for all.
    std::optional<std::int64_t> points;
    std::vector<int> pinned_cpus;
    /// Those that are emulated, and those that are modelled.
    std::vector<int> vlens;
    std::vector<std::string> cpus;
    /// What the emulator is too old to check.
    std::vector<std::string> checks_off;
    std::vector<MacroOff> macros_off;
    /// The path of the project file, if the run is of one.
    std::string project;
    std::optional<Revision> against;
    /// The options that build each backend that came from `--source`.
    std::map<std::string, std::vector<std::string>> builds;
    /// In all shards together.
    std::int64_t total_cases = 0;
    Shard shard;
    /// A hash of all cases, equal in the shards of one run.
    std::string selection;
    /// In a shard, the further options that all shards must share, as they were typed.
    Fields options;
    /// See `Record::as_stored`.
    std::string as_stored;

    /// Whether its times are of many calls, and not the lone time of a check.
    [[nodiscard]] bool is_sampled() const { return mode.find_first_of("PFS") != std::string::npos; }
    /// Why a pass here does not show that a failure of `earlier` is gone; nothing if it does.
    [[nodiscard]] std::optional<std::string> why_not_clear(const Run& earlier) const;
    /// The options that run a case again as it ran here. `target` has those that say on what.
    [[nodiscard]] std::vector<std::string> repro_options(
        const std::vector<std::string>& target) const;
};

void to_json(Json& json, const MacroOff& macro);
void from_json(const Json& json, MacroOff& macro);
void to_json(Json& json, const Run& run);
void from_json(const Json& json, Run& run);

}  // namespace benchrvv::results

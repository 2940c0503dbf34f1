// The `summary` section of the result document: counts of records.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/results/record/values.hpp"

namespace benchrvv::results {

struct Record;

using Reasons = std::map<std::string, std::int64_t>;

/// The size from which on a backend fails, where it passes at all smaller ones.
struct Onset {
    std::string backend;
    /// The size's name in the call, and its least value that fails.
    std::string size;
    std::int64_t from = 0;
    /// The value of `--sizes` that keeps the sweep below it.
    std::string sizes;
};

/// What the kernels that fail would have to promise instead.
struct Advice {
    /// Its name in the project, if the run is of one.
    std::string kernel;
    /// `accept` and `range`, as far as they are needed.
    Fields options;
    /// The backends that fail now, and pass with these options.
    std::vector<std::string> passes;
    /// Those that no sensible contract passes.
    std::vector<std::string> beyond;
    std::vector<Onset> onsets;
    /// How many backends the suite has. It is not stored.
    std::size_t kernels = 0;
};

struct Summary {
    std::int64_t cases = 0;
    std::int64_t passed = 0;
    /// Crashes and timeouts too, but no expected failures.
    std::int64_t failed = 0;
    std::int64_t skipped = 0;
    std::int64_t listed = 0;
    std::int64_t expected_failures = 0;
    /// These three are among the passed.
    std::int64_t slower = 0;
    std::int64_t unexpected_passes = 0;
    std::int64_t unchecked = 0;
    Reasons unchecked_reasons;
    Reasons skip_reasons;
    /// The kernels under test that skipped every case. Empty in a run that stopped early.
    std::map<std::string, Reasons> never_ran;
    /// The lines of the user's kernels that no case ran, in order, as `FILE:LINE`. Absent if the
    /// run cannot tell.
    std::optional<std::vector<std::string>> unreached;
    /// One for each suite that has wrong values, or that fails only from some size on.
    std::vector<Advice> advice;
    bool interrupted = false;
    double seconds = 0;
    /// See `Record::as_stored`.
    std::string as_stored;

    void count(const Record& record);
    [[nodiscard]] bool none_ran() const { return cases == skipped; }
    /// With `strict`, a skipped case counts as one.
    [[nodiscard]] bool has_failure(bool strict) const {
        return failed > 0 || slower > 0 || (strict && skipped > 0);
    }
    [[nodiscard]] int exit_status(bool strict) const {
        return has_failure(strict) || interrupted || none_ran() || !never_ran.empty() ? 1 : 0;
    }
};

void to_json(Json& json, const Onset& onset);
void from_json(const Json& json, Onset& onset);
void to_json(Json& json, const Advice& advice);
void from_json(const Json& json, Advice& advice);
void to_json(Json& json, const Summary& summary);
void from_json(const Json& json, Summary& summary);

}  // namespace benchrvv::results

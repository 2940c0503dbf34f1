// The verdict on one case of two runs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "driver/results/cost.hpp"

namespace benchrvv {

// The worst news comes first. A case is `skipped` when it ran in neither run.
// clang-format off
#define BENCHRVV_VERDICTS(X)                                                                   \
    X(newly_failing) X(newly_skipped) X(slower) X(missing) X(still_failing) X(fixed) X(faster) \
    X(inconclusive) X(added) X(unchanged) X(skipped)
// clang-format on
BENCHRVV_NAMED_ENUM(Verdict, BENCHRVV_VERDICTS);

}  // namespace benchrvv

namespace benchrvv::results {

/// The records of one case in one run: several when the run repeats it, none when it lacks it.
using Repeats = std::vector<const Record*>;

struct Standard {
    double threshold = 0;
    /// The cases compared at once, which share the allowed chance of a false alarm.
    std::int64_t tests = 1;
    /// Set if a pass in the new run does not show that a failure of the base is gone.
    std::optional<std::string> why_not_clear;
    /// Whether the runs are of one kind of CPU, so that their probes can be compared.
    bool same_cpu = false;
    /// The larger `--threads` of the two runs.
    int threads = 1;

    /// For each case, so that the chance of one false alarm among them all is 1%.
    [[nodiscard]] double allowed_chance() const { return 0.01 / static_cast<double>(tests); }
};

struct Judgement {
    Verdict verdict = Verdict::unchanged;
    std::optional<Cost> base;
    std::optional<Cost> latest;
    /// The rank test's, for a change of at least the threshold.
    std::optional<double> chance;
    bool too_few_samples = false;
    /// It is `inconclusive`, but seems slower by more than the threshold, so it fails a gate.
    bool may_be_slower = false;
    /// Mode M gave no figure in one run, or in both.
    bool lacks_model = false;
    std::string note;

    [[nodiscard]] std::optional<double> ratio() const { return ratio_of(latest, base); }
    /// Whether that ratio is to be believed, or at least to be feared.
    [[nodiscard]] bool tells_speed() const;
    /// Whether it fails a gate.
    [[nodiscard]] bool is_regression() const;
};

/// Null if none failed.
const Record* failure_in(const Repeats& repeats);

Judgement judge(const Repeats& base, const Repeats& latest, const Standard& standard);

}  // namespace benchrvv::results

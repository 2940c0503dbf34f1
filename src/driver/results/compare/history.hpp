// Each case followed through a series of runs. `compare` and `report` both take their verdicts
// from here.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "driver/results/compare/judge.hpp"
#include "driver/results/compare/series.hpp"

namespace benchrvv::results {

/// The verdict on a case in one run, against an earlier one.
struct Step {
    std::size_t base = 0;
    std::size_t run = 0;
    Judgement judgement;
    /// It differs from what the steps before it said.
    bool is_news = false;
    /// It is bad news, and no later run took it back.
    bool stands = false;
};

/// One case on one backend and target.
struct Timeline {
    /// For each run.
    std::vector<Repeats> repeats;
    std::vector<Step> steps;
    /// The run that says how things are: that of a failure which none has cleared, or else the last
    /// that has the case.
    std::size_t standing = 0;

    /// From that run: a failure if there is one, and else a pass if there is one.
    [[nodiscard]] const Record& record() const;
};

struct History {
    /// Those of the last run come first, in its order. They point into the runs.
    std::vector<Timeline> timelines;
    /// Why some figures of these runs must not be held against each other. No step does so.
    std::set<std::string> obstacles;
};

/// With `any_backend`, records match whatever their backends are called. Two kernels never do.
History follow(const Series& runs, double threshold, bool any_backend);

/// Leaves each model one figure, cycles or else instructions, so that neither can stand in for the
/// other.
void keep_one_figure(Results& results, bool instructions);

}  // namespace benchrvv::results

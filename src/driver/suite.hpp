// A run is a list of suites. The command line makes one, and a project file one for each kernel.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "driver/case.hpp"
#include "driver/inspection/thresholds.hpp"
#include "driver/options.hpp"

namespace benchrvv {

/// Gives the next case each time, and nothing after the last. The cursors of one suite share its
/// files, so only one thread may use them at a time.
using CaseCursor = std::function<std::optional<Case>()>;

struct Suite {
    /// The kernel's name in its project; empty for the suite of a plain command.
    std::string name;
    /// They name the kernels under test, and say how those are run.
    Options options;
    std::int64_t case_count = 0;
    /// Whether it has cases that depend on the thresholds.
    bool has_sweep = false;
    /// Starts a walk over the cases, each with its contract and its oracle. They are made on
    /// demand, so memory does not grow with them.
    std::function<CaseCursor(const Thresholds&)> walk;
    /// Those of all its kernels, once they are built.
    Thresholds thresholds;
    /// Its position in the run, and the index of its first case. The indices run on through a
    /// project.
    std::size_t number = 0;
    std::int64_t first_index = 0;
    /// For a kernel of a project: the words that select it in a repro line.
    std::vector<std::string> origin_words;
    /// How the revision of `--against` builds it, if not as `options` say. It has no files for a
    /// kernel that is new.
    std::optional<SourceOptions> former_source;

    [[nodiscard]] CaseCursor cases() const {
        return [cursor = walk(thresholds), first = first_index, suite = number] {
            std::optional<Case> next = cursor();
            if (next) next->index += first;
            if (next) next->suite = suite;
            return next;
        };
    }

    void count_cases() {
        case_count = 0;
        for (const CaseCursor all = cases(); all();) ++case_count;
    }
};

}  // namespace benchrvv

// All that one command asks for.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "driver/source/revision.hpp"
#include "driver/suite.hpp"

namespace benchrvv {

struct Plan {
    /// Only those that hold for the whole run count here: the mode, the shard, the outputs and so
    /// on.
    Options options;
    std::vector<Suite> suites;
    /// Empty unless the suites are the kernels of a project file.
    std::filesystem::path project;
    /// That of `--against`.
    std::shared_ptr<const source::Revision> revision;
    /// The kernels that the project has only in that revision.
    std::vector<std::string> removed;

    [[nodiscard]] std::int64_t case_count() const {
        std::int64_t count = 0;
        for (const Suite& suite : suites) count += suite.case_count;
        return count;
    }

    /// Numbers the cases of each suite on from those of the suites before it.
    void number_cases() {
        std::int64_t count = 0;
        for (std::size_t number = 0; Suite& suite : suites) {
            suite.number = number++;
            suite.first_index = std::exchange(count, count + suite.case_count);
        }
    }

    /// A walk over the cases of all suites.
    [[nodiscard]] CaseCursor cases() const {
        return
            [this, suite = std::size_t{0}, cursor = CaseCursor()]() mutable -> std::optional<Case> {
                for (; suite < suites.size(); ++suite, cursor = nullptr) {
                    if (!cursor) cursor = suites[suite].cases();
                    if (std::optional<Case> next = cursor()) return next;
                }
                return {};
            };
    }
};

}  // namespace benchrvv

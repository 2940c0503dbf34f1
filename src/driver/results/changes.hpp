// What `--against` found, in words.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "driver/results/record.hpp"
#include "driver/results/record/run.hpp"

namespace benchrvv::results {

/// As in `slower than main: +15.2%`, for a record that has `against`.
std::string describe_slowdown(const Record& record, const Run& run);

/// As in `silu cannot be built from main, so it is not compared`.
std::string describe_unbuildable(const std::string& backend, const Revision& revision);

/// Gathers the changes of a run, to tell each kernel's once.
class Changes {
public:
    void add(const Record& record);
    /// A line for each kernel whose speed has changed, and for each kind of other news. There are
    /// none without `--against`.
    [[nodiscard]] std::vector<std::string> describe(const Run& run) const;

private:
    /// A subject's records that have one verdict.
    struct Finding {
        std::string subject;
        std::int64_t count = 0;
        /// The one that changed most.
        Record example;
    };

    [[nodiscard]] std::string describe(const Finding& finding) const;

    /// By the words for the verdict, and then in the order of the run.
    std::map<std::string, std::vector<Finding>> findings_;
    /// Each subject's options, or nothing if its cases differ in more than their shapes.
    std::map<std::string, std::string> options_;
    std::int64_t speeds_compared_ = 0;
};

}  // namespace benchrvv::results

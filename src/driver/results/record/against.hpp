// What `--against` adds to the results: another revision of the same kernels, run beside them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/results/record/values.hpp"

namespace benchrvv::results {

/// The `against` section of the run.
struct Revision {
    /// As the user gave it.
    std::string name;
    std::string commit;
    /// The kernels that the project has only now, and only in that revision.
    std::vector<std::string> added;
    std::vector<std::string> removed;
    /// The backends that cannot be built from that revision, each with the compiler's errors.
    std::map<std::string, std::string> unbuildable;
};

/// The `against` section of a record: how it compares with the same case on the other revision.
struct Against {
    /// The name of a `Verdict`, as `compare` has them.
    std::string verdict;
    /// What a call of the other revision costs, in `unit`.
    std::optional<double> cost;
    std::string unit;
    /// This revision's cost over the other's.
    std::optional<double> ratio;
    /// In modes P and CP: the pairs of processes that the ratio is the median of.
    std::int64_t turns = 0;
    std::string note;
    /// It is slower, or may be, and that fails the run.
    bool is_slower = false;
};

void to_json(Json& json, const Revision& revision);
void from_json(const Json& json, Revision& revision);
void to_json(Json& json, const Against& against);
void from_json(const Json& json, Against& against);

}  // namespace benchrvv::results

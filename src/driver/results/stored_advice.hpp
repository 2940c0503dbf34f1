#pragma once

#include <map>
#include <string>
#include <vector>

#include "driver/contract.hpp"
#include "driver/results/record.hpp"
#include "driver/results/record/summary.hpp"

namespace benchrvv::results {

/// The advice that stored records still allow: an `--accept` that covers what each needs. It has no
/// range, since only running the cases can show that one works.
class StoredAdvice {
public:
    void add(const Record& record);
    /// For each kernel of a project, or else for the whole run. It leaves out one that has a failed
    /// record which no bound passes.
    [[nodiscard]] std::vector<Advice> advice() const;

private:
    struct Needs {
        Acceptance acceptance;
        /// For each backend, whether it has failed.
        std::map<std::string, bool> backends;
        bool is_beyond = false;
    };

    std::map<std::string, Needs> by_kernel_;
};

}  // namespace benchrvv::results

// Finds the kernels under test of which no case ran. Another backend's passes must not hide them.
#pragma once

#include <map>
#include <string>

#include "driver/results/record.hpp"
#include "driver/results/record/summary.hpp"

namespace benchrvv::results {

class BackendTally {
public:
    void count(const Record& record);

    /// The subjects that skipped every case so far, with their reasons. It leaves out those that
    /// are there for comparison: `copy`, and our own backends beside a kernel of the user's.
    [[nodiscard]] std::map<std::string, Reasons> never_ran() const;

private:
    struct Tally {
        Summary summary;
        std::string kernel;
        /// The name of our own backend, if it is one.
        std::string built_in;
    };

    std::map<std::string, Tally> subjects_;
};

}  // namespace benchrvv::results

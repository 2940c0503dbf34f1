// The least contract with which a whole suite would pass.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "driver/results/record/summary.hpp"
#include "driver/run/onset.hpp"
#include "driver/run/result.hpp"

namespace benchrvv {

class Advisor {
public:
    /// Takes each completed result of the suite, passing ones too.
    void add(const Result& result, bool is_of_sweep);

    /// Nothing unless values were wrong or a size is to blame. A range changes the data, so one is
    /// offered only after all the suite's cases have run in it, and so only if it `may_run` them.
    [[nodiscard]] std::optional<results::Advice> advise(const Setup& setup, bool may_run) const;

private:
    struct Kernel {
        Need need;
        bool has_wrong_values = false;
        Fates fates;
    };

    [[nodiscard]] std::vector<results::Onset> onsets(const Setup& setup) const;

    std::map<std::string, Kernel> kernels_;
};

}  // namespace benchrvv

// The least contract with which a whole run would pass.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "driver/results/record/summary.hpp"
#include "driver/run/result.hpp"

namespace benchrvv {

class Advisor {
public:
    /// Takes each completed result of the run, passing ones too.
    void add(const Result& result);

    /// Nothing unless some values were wrong. A range changes the data, so one is offered only
    /// after all `cases` have run in it. Without `cases`, none is.
    [[nodiscard]] std::optional<results::Advice> advise(
        const Setup& setup, const std::function<CaseCursor()>& cases = {}) const;

private:
    struct Kernel {
        Need need;
        bool has_wrong_values = false;
    };

    std::map<std::string, Kernel> kernels_;
};

}  // namespace benchrvv

// What the checked calls of one kernel on one case add up to.
#pragma once

#include <optional>

#include "driver/run/calls.hpp"
#include "driver/run/examination.hpp"
#include "driver/run/verdicts.hpp"

namespace benchrvv {

class Findings {
public:
    Findings(const Job& job, Result& result, Depth depth)
        : job_(&job), result_(&result), depth_(depth) {}

    /// Adds the `check` of a call, which `verdicts` judged last, to the result. Returns its fault.
    std::optional<Failure> add(const CheckedCall& call, const Check& check, Verdicts& verdicts);

    /// Wrong values do not end the calls, since a later one may show a graver fault. The first
    /// such failure is kept until `conclude`.
    void keep_wrong_values(const Failure& failure, const CheckedCall& call);
    [[nodiscard]] bool has_wrong_values() const { return wrong_values_.has_value(); }

    /// After the last call: puts the errors, and any wrong values, into the result.
    void conclude(const Trial& trial);

private:
    [[nodiscard]] bool measures_every_call() const;
    void add_errors_on_ordinary_data(Backend& backend);

    const Job* job_;
    Result* result_;
    Depth depth_;
    std::optional<Failure> wrong_values_;
    Errors errors_;
};

}  // namespace benchrvv

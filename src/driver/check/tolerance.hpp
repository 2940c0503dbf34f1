// How far a kernel's results may lie from those of the user's reference, on one set of data.
//
// It starts narrow, and each further run of the reference can only widen it. So the runs stop as
// soon as a kernel passes, and the verdict is that of the full number all the same.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "driver/check/sensitivity.hpp"
#include "reference/reference.hpp"

namespace benchrvv {

struct Bounds {
    double low = 0;
    double high = 0;

    /// NaN is right only where both ends are NaN.
    [[nodiscard]] bool admit(double value) const {
        return (low <= value && value <= high) || (std::isnan(low) && std::isnan(value));
    }
};

class MeasuredTolerance {
public:
    /// Counting takes several runs, so it is asked for only when it is needed.
    using CountTerms = std::function<double(Argument output)>;

    /// `result` is the reference's for these inputs. The other arguments must outlive this.
    MeasuredTolerance(const Problem& problem, const RunReference& run,
                      const CountTerms& count_terms, BufferCopies inputs,
                      const ReferenceResult& result);

    /// Runs the reference once more. False if that has been done often enough.
    bool widen();
    /// Finds where the least change of the inputs changes a result, which is then a tie.
    void find_ties();

    [[nodiscard]] const std::vector<double>& expected(Argument output) const {
        return outputs_.at(output).expected;
    }
    /// The part of the bounds that a user's own replace.
    [[nodiscard]] reference::Approximation approximation(Argument output) const;
    /// `got` is what a kernel wrote, or empty. With `any_ties`, `find_ties` must have been called.
    [[nodiscard]] std::vector<Bounds> bounds(Argument argument, const std::vector<double>& got,
                                             bool any_ties) const;
    /// Whether this error is so large that no further run could excuse it.
    [[nodiscard]] bool is_hopeless(Argument argument, double error) const;

private:
    struct Output {
        std::vector<double> expected;
        /// That of the arithmetic that a kernel may use.
        reference::Format arithmetic{};
        /// The largest change that a run gave, for each unit of relative change in the inputs.
        std::vector<double> sensitivity;
        /// The largest that another rounding mode gave.
        std::vector<double> noise;
        std::vector<Bounds> ties;
        double terms = 1;
        double widest = 0;
    };

    void note_sensitivity(const BufferCopies& inputs, double share);
    void note_noise(protocol::Rounding rounding);
    [[nodiscard]] double allowance(const Output& output, std::size_t index) const;

    const Problem* problem_;
    const RunReference* run_;
    const CountTerms* count_terms_;
    BufferCopies inputs_;
    DataTraits traits_;
    bool is_exact_;
    std::map<Argument, Output> outputs_;
    Random random_{0};
    int runs_ = 0;
    bool knows_ties_ = false;
};

}  // namespace benchrvv

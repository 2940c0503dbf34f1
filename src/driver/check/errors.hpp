// How far a kernel's results are from the exact ones, and what a contract must allow for them.
#pragma once

#include "driver/check/compare.hpp"
#include "driver/check/need.hpp"

namespace benchrvv {

struct Errors {
    /// Of all results, right or wrong.
    LargestErrors largest;
    /// Of the wrong ones.
    Need need;

    /// Measures every element of every output of one call.
    static Errors of(const Problem& problem, const Buffers& inputs, const Buffers& outputs,
                     const CompareSettings& settings);
    void add(const Errors& other);

    /// Writes the largest errors into the check.
    void report_largest(Check& check) const;
    /// The same, and the tightest `--accept` if one would do.
    void report(Check& check) const;
};

}  // namespace benchrvv

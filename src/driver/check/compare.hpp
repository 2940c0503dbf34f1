// Holds a kernel's outputs against the reference.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <benchrvv/problem.hpp>

#include "driver/check/untouched.hpp"
#include "driver/contract.hpp"
#include "driver/options.hpp"
#include "driver/results/record/check.hpp"

namespace benchrvv {

using results::Check;

class WorstMismatches;

struct CompareSettings {
    Tolerance tolerance = Tolerance::strict;
    /// Every byte of a write-only output held this before the call.
    std::byte poison{};
    UserContract contract;
    reference::Oracle oracle = reference::built_in_oracle;
    std::size_t mismatches_to_keep = 10;
    /// If given, it gathers the worst mismatches of several comparisons.
    WorstMismatches* gathered = nullptr;
};

/// Compares every element of every output. `inputs` are as `fill_inputs` left them. The reference
/// is computed piece by piece, so this needs little memory whatever the size of the tensors.
Check compare_outputs(const Problem& problem, const Buffers& inputs, const Buffers& outputs,
                      const CompareSettings& settings, Untouched* untouched = nullptr);

/// The elements of one tensor, in the order of inline values.
std::vector<double> read_values(const Problem& problem, Argument argument, const void* data);

}  // namespace benchrvv

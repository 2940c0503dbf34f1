// Experiments on the user's reference, which show how far rounding may move each of its results.
// docs/custom.md explains the tolerance that follows from them.
#pragma once

#include <map>
#include <vector>

#include "driver/case.hpp"
#include "driver/check/reference_runs.hpp"
#include "driver/data/draw.hpp"

namespace benchrvv {

/// A number for each element of each output.
using OutputValues = std::map<Argument, std::vector<double>>;

OutputValues output_values(const Problem& problem, const ReferenceResult& result);

/// One set of the case's data, whatever the seed of the run.
BufferCopies generated_inputs(const Case& test_case, DataKind kind, int variant);

/// For each output, about how many elements of the input arrays one of its elements depends on.
std::map<Argument, double> count_terms(const Case& test_case, const RunReference& run);

/// Large enough to show through f16, bf16 and a quantization in `--setup`.
inline constexpr double nudge_share = 0x1p-6;

/// Moves each float up or down by about `share` of itself, or with 0 by up to two steps.
BufferCopies nudged(const Problem& problem, BufferCopies inputs, double share, Random& random);

/// Shuffles each array of integers, which have no small step to be nudged by.
BufferCopies with_integers_shuffled(const Problem& problem, BufferCopies inputs, Random& random);

/// What the inputs say about the rounding errors of a long sum.
struct DataTraits {
    bool has_floats = false;
    bool has_integer_arrays = false;
    /// 1 if all floats are small whole numbers. If each array has at most one other, it is the step
    /// that those are multiples of. Otherwise it is 0.
    double grain = 1;
    /// Signs change often, few values repeat and none stands out. Then the errors of a sum add up
    /// like a random walk, and otherwise they may all have one sign.
    bool is_scattered = false;
};

DataTraits traits_of(const Problem& problem, const BufferCopies& inputs);

}  // namespace benchrvv

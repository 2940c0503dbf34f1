#pragma once

#include <cstdint>

#include <benchrvv/problem.hpp>

#include "driver/case.hpp"

namespace benchrvv {

enum class DataKind : std::uint8_t {
    hunting,   ///< extremes, ties, thresholds and NaN: the default for checks
    tame,      ///< what benchdnn might feed, for `--tolerance=benchdnn`
    ordinary,  ///< finite values of the size that networks hold, for timing and modelling
};

/// Writes the elements and the zero padding of every tensor that the problem reads, and leaves the
/// gaps of strided tensors alone. Each has its own buffer, even when the problem is in place.
/// The data depends on the seed and the case's identity alone.
void fill_inputs(const Case& test_case, DataKind kind, std::uint64_t seed, const Buffers& inputs);

}  // namespace benchrvv

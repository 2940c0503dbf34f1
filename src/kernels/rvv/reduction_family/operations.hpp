// The loops of the reduction family. They run on the engine in ../reduction.
#pragma once

#include <cstdint>

#include "kernels/reduction/pass.hpp"

namespace benchrvv::rvv::reduction_family {

/// What a pass makes of each group.
enum class Statistic : std::uint8_t { sum, sizes, squares, product, maximum, minimum };

/// The type in which a pass leaves its results.
enum class Outcome : std::uint8_t {
    f32,
    s32,
    s64,
    /// An f32 that has passed over NaN, and in a second array one that is NaN if an element was.
    f32_and_nans,
};

struct Method {
    reduction::Loops loops;
    Outcome outcome = Outcome::f32;

    [[nodiscard]] bool exists() const { return loops.choose != nullptr; }
};

// These read src as it is stored. Each gives nothing for a pair that has no loops of its own.

/// f32 has every statistic.
Method float_method(Statistic statistic, DataType type);
/// s32 has exact sums of any length, and extremes. Sums of bytes must fit in 32 bits.
Method integer_method(Statistic statistic, DataType type);

/// Makes each result NaN whose entry in `nans` is.
void restore_nans(float* results, const float* nans, std::int64_t count);
/// To f32, or saturating to s32.
void narrow_sums(const std::int64_t* sums, DataType type, void* results, std::int64_t count);

}  // namespace benchrvv::rvv::reduction_family

// The work between the passes of batch normalization, on vectors of channels.
#pragma once

#include "kernels/rvv/bnorm/operands.hpp"

namespace benchrvv::rvv::bnorm {

struct Channels {
    std::int64_t count;
    /// 1 / the number of values in a channel.
    double share;
    float epsilon;
};

void clear_channels(const Channels& channels, float* values);
void copy_channels(const Channels& channels, const float* from, float* to);

/// Zeroes both sums of `count` channels.
void clear_sums(Sums sums, std::int64_t count);
/// Adds the sums of another thread.
void merge_sums(Sums sums, Sums other, std::int64_t count);

/// Moves each mean by the average distance from it, and stores the variances. Returns false if a
/// mean was more than a deviation off, so that its variance may have lost digits.
bool update_statistics(const Channels& channels, Sums sums, float* means, float* variances);

/// Sets the coefficients from a mean and a variance, and the problem's scale and shift.
void set_coefficients(const Channels& channels, const Operands& operands, const float* means,
                      const float* variances);

/// Turns the gradients' sums into the offset and the tilt, and into diff_scale and diff_shift.
void finish_gradient_sums(const Channels& channels, const Operands& operands);

}  // namespace benchrvv::rvv::bnorm

// The means and the variances of groups, for every family that normalizes.
#pragma once

#include <vector>

#include "kernels/reduction/pass.hpp"

namespace benchrvv::rvv::normalization {

enum class Method : std::uint8_t {
    /// The mean is taken to be 0, and the variance is the mean of the squares.
    squares,
    centred,
};

/// What a step adds up, where d is src minus its coefficient, the *centre*.
enum class Terms : std::uint8_t {
    centred,  ///< d * d and d
    raw,      ///< the same, for a centre of 0
    centred_squares,
    raw_squares,
    raw_sum,  ///< only for floats
};

class Statistics {
public:
    /// `groups` must have no gaps.
    Statistics(const Tensor& input, const Tensor& groups, Method method, int threads);

    /// Reads `buffers[Argument::src]`, and stores one mean and one variance for each group.
    /// Returns whether the means `are_near_zero`.
    bool measure(ThreadPool& pool, const Buffers& buffers, float* means, float* variances);

private:
    bool measure_from_sample(ThreadPool& pool, const Buffers& buffers, float* means,
                             float* variances);
    /// Takes the statistics from one pass around `centres`. Returns what `update_statistics` does.
    bool attempt(ThreadPool& pool, const Buffers& buffers, reduction::Pass& pass,
                 const float* centres, float* means, float* variances);

    std::int64_t groups_;
    /// 1 / the number of elements in a group, and in its sample.
    float share_;
    float sample_share_ = 0;
    float sample_tolerance_ = 0;
    // Small groups have these two passes, and the method of squares has the second.
    reduction::Pass summing_;
    reduction::Pass squaring_;
    // Other groups have these.
    reduction::Pass sampling_;
    reduction::Pass raw_;
    // Groups of any size may need this.
    reduction::Pass centred_;
    std::vector<float> sums_;
    std::vector<float> zeros_;
};

// moments.cpp

/// For integers, these are always the loops of `Terms::centred`.
reduction::Loops moment_loops(DataType type, Terms terms);

/// The results of `Terms::centred` or `raw`, and what they were taken around.
struct Moments {
    const float* squares;
    const float* sums;
    const float* centres;
    float share;
};

/// Sets each mean to its centre plus the average distance from that, and stores the variances.
/// Returns whether each centre was within `tolerance` deviations of its mean.
bool update_statistics(std::int64_t groups, const Moments& moments, float tolerance, float* means,
                       float* variances);

/// Whether every mean is within 8 deviations of 0. A rounding of such a mean, or of its product
/// with a gain, costs the result no more than the roundings of the data's own sums do.
bool are_near_zero(std::int64_t groups, const float* means, const float* variances);

/// to = factor * from
void scale_values(std::int64_t count, const float* from, float factor, float* to);

/// 1 / sqrt(variance + epsilon), for each of `count`.
void invert_deviations(std::int64_t count, const float* variances, float epsilon, float* inverses);

}  // namespace benchrvv::rvv::normalization

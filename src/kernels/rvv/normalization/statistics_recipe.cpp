#include "kernels/rvv/normalization/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/reduction/groups.hpp"

namespace benchrvv::rvv::normalization {
namespace {

// Squares taken around a point within a deviation of the mean lose at most one bit.
constexpr float tolerance = 1;

/// The tolerance for a sample, whose mean may itself be off by two standard errors.
float sample_tolerance(float share) {
    return std::max(tolerance - 2 * std::sqrt(share), 0.0F);
}

/// Whether the plain way is best: one pass for the means, and one for the squares around them. Each
/// has one sum, and a small group's cost lies in its sums. Such a mean is corrected only if it is
/// far from zero, so a lane must take few terms.
bool has_small_groups(const Tensor& input, const Tensor& groups) {
    constexpr std::int64_t most_terms = 64;
    const int innermost = reduction::innermost_of(input);
    const std::int64_t row = input.sizes[innermost];
    const bool lies_along = input.block_count == 0 && groups.sizes[innermost] == 1 &&
                            row > reduction::longest_row_in_lanes;
    // A row counts for at most the lanes of one register. In a longer row, a second pass costs more
    // than the sums that it saves.
    const std::int64_t lanes = lies_along ? std::min(row, reduction::lanes_across() / 4) : 1;
    return input.elements() <= groups.elements() * most_terms * lanes;
}

}  // namespace

Statistics::Statistics(const Tensor& input, const Tensor& groups, Method method, int threads)
    : groups_(groups.extent()),
      share_(reduction::share_of(input, groups)),
      sums_(2 * groups_),
      zeros_(groups_) {
    const auto plan = [&](const Tensor& read, Terms terms) {
        return reduction::Pass({read, read, groups}, moment_loops(input.type, terms), threads);
    };
    if (method == Method::squares) {
        squaring_ = plan(input, Terms::raw_squares);
        return;
    }
    centred_ = plan(input, Terms::centred);
    if (!is_integer(input.type) && has_small_groups(input, groups)) {
        summing_ = plan(input, Terms::raw_sum);
        squaring_ = plan(input, Terms::centred_squares);
    } else {
        const Tensor sample = reduction::sample_of(input, groups);
        sample_share_ = reduction::share_of(sample, groups);
        sample_tolerance_ = sample_tolerance(sample_share_);
        sampling_ = plan(sample, Terms::raw);
        raw_ = plan(input, Terms::raw);
    }
}

bool Statistics::measure(ThreadPool& pool, const Buffers& buffers, float* means, float* variances) {
    if (squaring_.empty()) return measure_from_sample(pool, buffers, means, variances);
    const float* centres = zeros_.data();
    if (!summing_.empty()) {
        summing_.run(pool, {buffers, {}}, {means});
        scale_values(groups_, means, share_, means);
        centres = means;
    }
    squaring_.run(pool, {buffers, {centres}}, {variances, sums_.data()});
    scale_values(groups_, variances, share_, variances);
    if (summing_.empty() || are_near_zero(groups_, means, variances)) return true;
    // The last bit of this mean matters: a constant group would otherwise not come out as 0.
    attempt(pool, buffers, centred_, means, means, variances);
    return false;
}

bool Statistics::attempt(ThreadPool& pool, const Buffers& buffers, reduction::Pass& pass,
                         const float* centres, float* means, float* variances) {
    float* const squares = sums_.data();
    float* const sums = squares + groups_;
    const bool is_sample = &pass == &sampling_;
    pass.run(pool, {buffers, {centres}}, {squares, sums});
    return update_statistics(groups_, {squares, sums, centres, is_sample ? sample_share_ : share_},
                             is_sample ? sample_tolerance_ : tolerance, means, variances);
}

// A small sample nearly always gives a centre that is good enough, so the tensor is read once. If
// that centre can be 0, as it mostly can in a network, the pass saves its subtraction.
bool Statistics::measure_from_sample(ThreadPool& pool, const Buffers& buffers, float* means,
                                     float* variances) {
    const auto is_good = [&](reduction::Pass& pass, const float* centres) {
        return attempt(pool, buffers, pass, centres, means, variances);
    };
    if (is_good(sampling_, zeros_.data())) {
        if (is_good(raw_, zeros_.data())) return true;
        is_good(centred_, means);
    } else if (!is_good(centred_, means)) {
        is_good(centred_, means);
    }
    return are_near_zero(groups_, means, variances);
}

}  // namespace benchrvv::rvv::normalization

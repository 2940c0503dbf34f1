// Cuts each dimension of a pooling into runs of results that have the same taps, so that no vector
// loop needs to know of borders.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/windows.hpp"

namespace benchrvv::pooling {

/// `count` results from `first` on, a period apart.
struct Segment {
    std::int64_t first = 0;
    std::int64_t count = 1;
    /// The first result's taps. Each further result reads its sources `advance` later.
    Taps taps{.count = 1};
    std::int64_t advance = 1;
    /// This dimension's factor of what a result is divided by.
    std::int64_t divisor = 1;
    /// It is computed before the other segments of its phase, so it may write anything there.
    bool leads = false;
};

struct Dimension {
    /// The segments with `leads` set come first.
    std::vector<Segment> segments;
    std::int64_t sources = 1;
    std::int64_t results = 1;
    std::int64_t source_stride = 0;
    std::int64_t result_stride = 0;
    /// As in `Slide`.
    std::int64_t period = 1;
    std::int64_t source_step = 0;
    std::int64_t number_step = 0;
    /// What its taps' numbers are multiplied by: the taps of the dimensions after it.
    std::int64_t number_unit = 0;
    bool is_spatial = false;

    [[nodiscard]] std::int64_t most_taps() const;
};

/// A dimension in which each result has the source at its own index.
Dimension plain_dimension(std::int64_t size, std::int64_t source_stride = 0,
                          std::int64_t result_stride = 0);

/// The same over the results of `pooled`, which it divides as that would.
Dimension only_dividing(const Dimension& pooled);

/// The spatial dimensions of a problem, without their strides. The backward pass of avg_np gets no
/// divisors, since those differ among the taps of one result.
std::vector<Dimension> spatial_dimensions(const Problem& problem);

}  // namespace benchrvv::pooling

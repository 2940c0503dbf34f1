// Cuts a problem into *slices*: smaller problems that hold whole groups, and that stay in the cache
// from their first pass to their last. Threads take different slices, and so share no totals.
#pragma once

#include <cstdint>
#include <functional>

#include <benchrvv/kernel.hpp>

namespace benchrvv::reduction {

using Prepare = std::function<Kernel(const Problem&)>;

struct Slicing {
    /// The elements of one group, as a box in `src`, or in `diff_src` if the problem has that.
    Shape group;
    /// The elements in a vector, where rows cross groups.
    std::int64_t lanes;
    /// A slice has at least this many groups, even if they leave the cache.
    std::int64_t least_groups = 1;
};

/// The shape of a slice. The last slice along a dimension may be smaller.
Shape slice_shape(const Problem& problem, const Slicing& slicing);

/// The kernel that runs what `prepare` gives for each slice. A tensor with one element for several
/// of src's is cut in proportion, and one that broadcasts is not cut, so it must be an input. With
/// too few slices for the threads, or with dropout, `prepare` is given the whole problem.
Kernel sliced_kernel(const Problem& problem, const Slicing& slicing, const Prepare& prepare);

}  // namespace benchrvv::reduction

// The vector code that group normalization adds to bnorm's. A *cell* is one channel of one image.
#pragma once

#include "kernels/reduction/pass.hpp"

namespace benchrvv::rvv::gnorm {

/// dst = (src - mean) * gain + offset, with gain, offset and mean as the coefficients. Unless it
/// `centres`, there is no mean. src is of a floating type, and dst of the same or f32.
reduction::Loops affine_loops(DataType input, DataType output, bool centres);

/// Gives each cell its group's value, for two arrays. `group_offsets` counts bytes.
void spread(std::int64_t cells, const std::uint32_t* group_offsets,
            std::array<const float*, 2> of_groups, std::array<float*, 2> of_cells);

/// folded = offset - mean * gain
void fold_means(std::int64_t cells, const float* means, const float* gains, const float* offsets,
                float* folded);

}  // namespace benchrvv::rvv::gnorm

// The one test of whether two tensors lie alike in memory, for kernels and backends.
#pragma once

#include <algorithm>
#include <string_view>

#include <benchrvv/tensor.hpp>

namespace benchrvv {

/// Whether two tensors of one shape have the same blocks and strides, and so keep each element at
/// the same offset. The stride of a dimension that has only one tile is never used, and may differ.
inline bool same_layout(const Tensor& one, const Tensor& other) {
    for (int dimension = 0; dimension < one.rank; ++dimension) {
        if (one.strides[dimension] == other.strides[dimension]) continue;
        if (one.sizes[dimension] > one.block_size(dimension)) return false;
    }
    return std::ranges::equal(one.inner_blocks(), other.inner_blocks());
}

/// Whether the tensor is dense and laid out as a tag such as `abx` says.
inline bool has_layout(const Tensor& tensor, std::string_view tag) {
    return same_layout(tensor, make_tensor(tensor.type, tensor.shape(), tag));
}

}  // namespace benchrvv

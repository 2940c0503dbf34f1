// A *group* is the elements that a reduction combines into one result: for bnorm, a channel. A
// tensor of size 1 along the reduced dimensions gives each group a number, which is its offset.
#pragma once

#include <benchrvv/tensor.hpp>

namespace benchrvv::reduction {

/// Numbers the groups in the order in which `tensor` stores them, so that neighbours in a vector
/// belong to neighbouring groups. `shape` is 1 along the reduced dimensions.
Tensor groups_of(const Tensor& tensor, const Shape& shape);

/// A group for each index of one dimension, numbered by that index.
Tensor groups_along(const Tensor& tensor, int dimension);

/// 1 / the number of elements that `tensor` has in each group; 0 if it has none.
float share_of(const Tensor& tensor, const Tensor& groups);

/// The dimension whose neighbours are closest in memory, blocks aside.
int innermost_of(const Tensor& tensor);

/// A corner of `tensor` with a few elements of every group: enough for a fair guess at their means.
Tensor sample_of(const Tensor& tensor, const Tensor& groups);

}  // namespace benchrvv::reduction

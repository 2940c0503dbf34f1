// Group normalization as bnorm's steps on *cells*, each one channel of one image. All cells of a
// group get its mean and variance.
#pragma once

#include <benchrvv/kernel.hpp>

namespace benchrvv::rvv::gnorm {

/// Whether a tensor's blocks let it be seen as images x groups x `width` channels x ...
bool can_split_channels(const Tensor& tensor, std::int64_t width);

/// A dense f32 for each image of `data` and each `width` of its channels.
Tensor for_each_image(const Tensor& data, std::int64_t width);

// These take problems without attributes, whose groups have `width` channels. mean and var are
// `for_each_image(src, width)`.

/// With given statistics, src and dst have one type. Otherwise `affine_loops` has their types, and
/// the channels of src can be split.
Kernel forward_kernel(const Problem& problem, std::int64_t width);
/// The data has one type. diff_scale and diff_shift have a value for each cell.
Kernel backward_kernel(const Problem& problem, std::int64_t width);

/// Has `prepare` make a kernel that gives diff_scale and diff_shift for each cell, and adds those
/// up over the images.
Kernel with_sums_over_images(const Problem& problem,
                             const std::function<Kernel(const Problem&)>& prepare);

}  // namespace benchrvv::rvv::gnorm

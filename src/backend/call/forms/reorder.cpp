#include <algorithm>

#include "backend/call/forms/shared.hpp"
#include "kernels/same_layout.hpp"

namespace benchrvv::call {
namespace {

using Argument::dst;
using Argument::src;

/// The one dimension along which the inputs of scales and zero points vary, if there is such.
std::optional<int> channel_axis(const Problem& problem) {
    const Tensor& data = problem.tensors[src];
    std::optional<int> axis;
    for (const Argument argument : problem.arguments()) {
        if (argument == src || argument == dst) continue;
        const Tensor& values = problem.tensors[argument];
        int dimension = 0;
        while (dimension + 1 < data.rank && values.sizes.at(dimension) == 1) ++dimension;
        const std::int64_t size = data.sizes.at(dimension);
        const bool has_channels = values.sizes.at(dimension) == size && values.elements() == size;
        if (!has_channels || axis.value_or(dimension) != dimension) return std::nullopt;
        axis = dimension;
    }
    return axis;
}

/// Whether scales or zero points come as inputs, and each of those holds one value.
bool has_one_channel(const Problem& problem) {
    const std::vector<Argument> arguments = problem.arguments();
    return arguments.size() > 2 && std::ranges::all_of(arguments, [&](Argument argument) {
               return argument == src || argument == dst ||
                      problem.tensors[argument].elements() == 1;
           });
}

/// Whether a row-major matrix becomes a column-major one.
bool transposes(const Problem& problem) {
    const auto lies_as = [&](Argument argument, std::string_view tag) {
        const Tensor& tensor = problem.tensors[argument];
        return tensor.rank == 2 && tensor == make_tensor(tensor.type, tensor.shape(), tag);
    };
    return problem.arguments().size() == 2 && lies_as(src, "ab") && lies_as(dst, "ba");
}

/// Whether the dimensions from the third on lie together and in order, so that they count as one.
bool has_plain_pixels(const Tensor& tensor) {
    const auto blocks_pixels = [](const Block& block) { return block.dimension > 1; };
    if (std::ranges::any_of(tensor.inner_blocks(), blocks_pixels)) return false;
    std::optional<std::int64_t> next_stride;
    for (int dimension = tensor.rank; dimension-- > 2;) {
        if (tensor.sizes[dimension] == 1) continue;
        const std::int64_t stride = tensor.strides[dimension];
        if (next_stride.value_or(stride) != stride) return false;
        next_stride = stride * tensor.sizes[dimension];
    }
    return true;
}

/// The images, the channels and the pixels of a change of layout, such as from nchw to nhwc or
/// from blocks of channels. The two layouts are the user's word, as an algorithm is.
std::optional<Sizes> sizes_of_rearrangement(const Problem& problem) {
    const Tensor& from = problem.tensors[src];
    const Tensor& to = problem.tensors[dst];
    const auto suits = [](const Tensor& tensor) {
        return !tensor.has_gaps() && !tensor.overlaps_itself() && has_plain_pixels(tensor);
    };
    if (from.rank < 3 || problem.arguments().size() != 2 || from.elements() == 0 ||
        same_layout(from, to) || !suits(from) || !suits(to))
        return {};
    return Sizes{from.sizes[0], from.sizes[1], from.elements() / from.sizes[0] / from.sizes[1]};
}

}  // namespace

Form form_of(const Problem& problem, const Reorder& reorder) {
    const std::optional<int> axis = channel_axis(problem);
    const std::optional<Sizes> moved = sizes_of_rearrangement(problem);
    const std::optional<Sizes> sizes =
        !axis && has_one_channel(problem) ? sizes_of_one_channel(problem.tensors[src]) : moved;
    const bool transposed = transposes(problem);
    return {.arrangement = moved           ? Arrangement::rearranged
                           : transposed    ? Arrangement::prescribed
                           : axis || sizes ? Arrangement::rows
                                           : Arrangement::elementwise,
            .axis = axis,
            .sizes = sizes,
            .numbers = {scale("src_scale", reorder.src_scale),
                        scale("dst_scale", reorder.dst_scale),
                        zero_point("src_zero_point", reorder.src_zero_point),
                        zero_point("dst_zero_point", reorder.dst_zero_point),
                        {"transposed", transposed ? 1.0 : 0.0, 0, Number::Type::integer}}};
}

}  // namespace benchrvv::call

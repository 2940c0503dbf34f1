#include "backend/call/forms/shared.hpp"

namespace benchrvv::call {

/// The channels are the columns. So an image is one row in nchw, and `pixels` rows in nhwc.
Form form_of(const Problem& problem, const Gnorm& gnorm) {
    const Tensor& data = problem.tensors[Argument::src];
    std::int64_t pixels = 1;
    for (int dimension = 2; dimension < data.rank; ++dimension) pixels *= data.sizes[dimension];
    const std::int64_t channels = data.sizes[1];
    const bool is_planar = channels == 1 || data.strides[1] == pixels;
    const bool has_whole_images = data.sizes[0] <= 1 || data.strides[0] == channels * pixels;

    Form form{.arrangement = Arrangement::rows, .axis = 1, .numbers = numbers_of(gnorm)};
    const auto add_size = [&](std::string_view name, std::int64_t value, std::int64_t assumed) {
        form.numbers.push_back({name, static_cast<double>(value), assumed, Number::Type::size});
    };
    add_size("groups", gnorm.groups, channels);
    add_size("pixels", pixels, is_planar && channels > 1 ? pixels : 1);
    if (!has_whole_images || (!is_planar && data.strides[1] != 1)) {
        form.obstacle = "a call cannot express this layout: only abx and axb";
    }
    return form;
}

}  // namespace benchrvv::call

#include <array>

#include "backend/call/form.hpp"
#include "kernels/same_layout.hpp"

namespace benchrvv::call {
namespace {

/// What a statement calls the numbers of one spatial dimension. Most are the descriptor's keys.
struct Keys {
    std::string_view input, output, taps, stride, padding, dilation, far_padding;
};

/// The images and the channels come before it.
constexpr int first_spatial = 2;

enum Spatial : std::uint8_t { depth, height, width };

constexpr std::array<Keys, 3> keys{{{"id", "od", "kd", "sd", "pd", "dd", "pd_end"},
                                    {"ih", "oh", "kh", "sh", "ph", "dh", "ph_end"},
                                    {"iw", "ow", "kw", "sw", "pw", "dw", "pw_end"}}};

}  // namespace

/// A statement says which layout its kernel is for by naming `planes` or `channels`.
Form form_of(const Problem& problem, const Pooling& pool) {
    const Tensor& input =
        problem.tensors[problem.is_backward() ? Argument::diff_src : Argument::src];
    const Tensor& output =
        problem.tensors[problem.is_backward() ? Argument::diff_dst : Argument::dst];
    const auto both_have = [&](std::string_view tag) {
        return has_layout(input, tag) && has_layout(output, tag);
    };
    const std::int64_t images = input.sizes[0];
    const std::int64_t channels = input.sizes[1];
    const bool is_nchw = both_have("abx");
    const bool is_nhwc = both_have("axb") && (!is_nchw || images == 1 || input.strides[1] == 1);
    Form form{.arrangement = Arrangement::rows, .has_own_sizes = true};
    if (is_nhwc && !is_nchw) form.axis = 1;
    const auto add = [&](std::string_view name, std::int64_t value, std::optional<double> assumed,
                         Number::Type type = Number::Type::integer) {
        form.numbers.push_back({name, static_cast<double>(value), assumed, type});
    };
    const bool is_one_plane = images * channels == 1;
    const std::optional<double> one = is_one_plane ? std::optional(1.0) : std::nullopt;
    if (is_nchw && (!is_nhwc || is_one_plane)) {
        add("planes", images * channels, one, Number::Type::size);
    }
    if (is_nhwc) {
        add("channels", channels, one, Number::Type::size);
        add("mb", images, 1, Number::Type::size);
    }
    if (!is_nchw && !is_nhwc) form.obstacle = "a call can express only nchw and nhwc";

    // A kernel that is given the height's window alone takes it for the width too.
    Pooling::Window square;
    for (const Spatial which : {depth, height, width}) {
        // The width is the last dimension. A tensor may lack the depth and the height.
        const int dimension = input.rank - 1 - (width - which);
        const bool exists = dimension >= first_spatial;
        const Pooling::Window window =
            exists ? pool.windows.at(dimension - first_spatial) : Pooling::Window{};
        const std::int64_t from = exists ? input.sizes[dimension] : 1;
        const std::int64_t to = exists ? output.sizes[dimension] : 1;
        const std::int64_t span = (window.taps - 1) * window.spacing + 1;
        const std::int64_t far = (to - 1) * window.stride + span - from - window.padding;
        const bool covers_all = to == 1 && window.taps == from && window.padding == 0;
        const Keys& names = keys.at(which);
        add(names.input, from, 1, Number::Type::size);
        add(names.output, to, (from + 2 * window.padding - span) / window.stride + 1,
            Number::Type::size);
        add(names.taps, window.taps, which == width && !covers_all ? square.taps : from);
        add(names.stride, window.stride, to == 1 ? window.stride : square.stride);
        add(names.padding, window.padding, square.padding);
        add(names.dilation, window.spacing - 1, square.spacing - 1);
        add(names.far_padding, std::max<std::int64_t>(far, 0), std::max<std::int64_t>(far, 0));
        if (which == height) square = window;
    }
    const int counts_padding = pool.algorithm == PoolAlgorithm::avg_p ? 1 : 0;
    add("counts_padding", counts_padding, counts_padding);
    return form;
}

}  // namespace benchrvv::call

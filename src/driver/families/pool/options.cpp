#include <algorithm>

#include "driver/families/pool/geometry.hpp"
#include "driver/families/pool/outline.hpp"
#include "driver/grammar/attributes.hpp"
#include "driver/grammar/axes.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/pairs.hpp"

namespace benchrvv::cli {
namespace {

using Dimension = PoolGeometry::Dimension;

TypedAxis<Pair<DataType>> types_axis() {
    auto types = type_pair_axis("The data types of src and dst; one stands for both",
                                LoneValue::stands_for_both);
    types.axis.name = "dt";
    types.axis.has_all = true;
    return types;
}

bool ends_in_padding(const Dimension& dimension) {
    return std::max(dimension.window.padding, dimension.far_padding()) >= dimension.span();
}

class PoolFamily final : public Family {
public:
    PoolFamily()
        : Family({.name = "pool",
                  .summary = "The maximum or the average of a sliding window, forward and backward",
                  .descriptor =
                      "[mbN]icN ihN[ohN]khN[shN][phN][dhN] [nNAME], with no spaces, as in\n"
                      "  mb1ic32ih28kh3sh2ph1: input, output, kernel, stride, padding, dilation.\n"
                      "  Keys that end in w are the width's, and in d the depth's. h alone is a\n"
                      "  square, d alone a cube; mb is 2 unless given",
                  .example = "--pool dir=FWD_I alg=max,avg_np tag=abx,axb mb1ic32ih28kh3sh2ph1",
                  .name_mark = "n"}) {
        add_inline_values(*this, {{Argument::src, "The input"},
                                  {Argument::diff_dst, "The gradient, for backward"},
                                  {Argument::workspace, "The taps that won, for max backward"}});
    }

    Problem make(Draft& draft) const override {
        PoolGeometry geometry = parse_pool_geometry(draft.descriptor);
        if (draft[minibatch_] != 0) geometry.images = draft[minibatch_];
        draft.descriptor = spell(geometry);
        Pooling pool{draft[algorithm_], draft[direction_]};
        std::ranges::transform(geometry.dimensions, pool.windows.begin(), &Dimension::window);
        if (pool.algorithm == PoolAlgorithm::avg_np &&
            std::ranges::any_of(geometry.dimensions, ends_in_padding)) {
            draft.invalid = "avg_np has nothing to divide by in a window that is all padding";
        }

        const auto& [input_type, output_type] = draft[types_];
        const std::vector<Shape>& strides = draft[strides_];
        const FirstSource input(input_type, geometry.shape(&Dimension::input), draft[tag_],
                                strides[0]);
        Problem problem = make_problem(
            pool, input.tensor(),
            input.follower(output_type, geometry.shape(&Dimension::output), "any", strides[1]));
        attributes_.apply(draft, problem);
        return problem;
    }

    [[nodiscard]] std::vector<Outline> outlines(const SizeLimits& /*limits*/) const override {
        return {pool_outline(1), pool_outline(2), pool_outline(3)};
    }

    /// The shape of dst. The input shrinks with it, so that the padding stays.
    [[nodiscard]] std::vector<Shape> shapes_of(std::string_view descriptor) const override {
        return {parse_pool_geometry(descriptor).shape(&Dimension::output)};
    }

    [[nodiscard]] std::string with_shapes(std::string_view descriptor,
                                          std::span<const Shape> shapes) const override {
        PoolGeometry geometry = parse_pool_geometry(descriptor);
        const Shape& shape = shapes.front();
        if (shape.size() != geometry.dimensions.size() + 2) return "";
        geometry.images = shape[0];
        geometry.channels = shape[1];
        for (std::size_t index = 2; Dimension& dimension : geometry.dimensions) {
            dimension.input -= (dimension.output - shape[index]) * dimension.window.stride;
            dimension.output = shape[index++];
            if (dimension.input < 1) return "";
        }
        return spell(geometry);
    }

private:
    Key<Direction> direction_ =
        add(direction_axis("FWD_D training, where max also writes a workspace, FWD_I inference, "
                           "BWD_D backward"));
    Key<Pair<DataType>> types_ = add(types_axis());
    Key<std::string> tag_ = add(tag_axis("tag", "The layout: abx, axb, nhwc, aBx8b, ...", "abx"));
    Key<std::vector<Shape>> strides_ = add(strides_axis("SRC:DST"));
    Key<PoolAlgorithm> algorithm_ =
        add(algorithm_axis<PoolAlgorithm>(names_of<PoolAlgorithm>, "max", false));
    Key<std::int64_t> minibatch_ = add(minibatch_axis());
    Attributes attributes_{
        *this, {.post_op_help = "Steps after a forward pass, as in relu+add:f32:per_oc"}};
};

}  // namespace

const Family& pool_family() {
    static const PoolFamily family;
    return family;
}

}  // namespace benchrvv::cli

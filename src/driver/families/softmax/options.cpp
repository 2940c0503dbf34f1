#include <algorithm>
#include <array>
#include <utility>

#include "driver/grammar/attributes.hpp"
#include "driver/grammar/axes.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/pairs.hpp"
#include "driver/grammar/tier.hpp"

namespace benchrvv::cli {
namespace {

/// As benchdnn prints them, in the order of `SoftmaxAlgorithm`.
constexpr std::array<std::string_view, names_of<SoftmaxAlgorithm>.size()> algorithm_names{
    "SOFTMAX", "LOGSOFTMAX", "SOFTMAX_INF_AS_ZERO"};

auto axis_axis() {
    return make_axis({.name = "axis",
                      .placeholder = "N",
                      .help = "The dimension that a row runs along; -1 is the last",
                      .default_text = "1",
                      .names = {"0", "1", "-1"}},
                     [](std::string_view text) {
                         const auto axis = parse_integer(text, -max_rank, max_rank - 1);
                         return Spelled{static_cast<int>(axis), std::to_string(axis)};
                     });
}

auto dequantize_axis() {
    TypedAxis<bool> typed = in_place_axis(
        "Apply src's scale to the input, as networks do, and not to the result, as oneDNN does");
    typed.axis.name = "dequantize";
    typed.axis.chooses_function = true;
    // Only in this sense can a call be given src's scale.
    return swept_as(parameter("src_scale", {"true"}), typed);
}

/// oneDNN multiplies the softmax of the stored values by src's scale. That is a first post-op.
Problem with_scaled_result(const Problem& given) {
    CallParameters parameters = given.parameters();
    const float scale = std::exchange(parameters.src_scale, 1);
    Problem problem = given;
    if (scale == 1) return problem;
    problem.set(parameters);
    problem.append(Eltwise{EltwiseAlgorithm::linear, scale, 0});

    // The new step goes to the front, and the others' tensors move up with them.
    const auto to_front = [](auto first, std::size_t count, std::size_t width) {
        std::rotate(first, first + (count - 1) * width, first + count * width);
    };
    const auto operands = static_cast<std::size_t>(post_op_operand(0));
    to_front(problem.post_op_list.begin(), problem.post_op_count, 1);
    to_front(problem.tensors.values.begin() + operands, problem.post_op_count, 2);
    to_front(problem.access.values.begin() + operands, problem.post_op_count, 2);
    return problem;
}

class SoftmaxFamily final : public Family {
public:
    SoftmaxFamily()
        : Family({.name = "softmax",
                  .summary = "Softmax and its logarithm along one axis, forward and backward",
                  .descriptor = "D0xD1x...[_nNAME], up to 12 sizes; 8x128..4096 doubles a size",
                  .example = "--softmax alg=softmax,logsoftmax axis=-1 12x128x128"}) {
        add_inline_values(
            *this, {{Argument::src, "The input"},
                    {Argument::dst, "The forward result, in backward; or the old dst, for sum"},
                    {Argument::diff_dst, "The gradient, in backward"}});
    }

    Problem make(Draft& draft) const override {
        const Shape shape = parse_shape_with_minibatch(draft.descriptor, draft[minibatch_]);
        const FirstSource source(draft[source_type_], shape, draft[source_tag_],
                                 draft[strides_][0]);
        const Tensor& input = source.tensor();
        const Tensor output = source.output(draft[output_type_], shape, draft[output_tag_],
                                            draft[strides_][1], draft[in_place_]);

        const Softmax softmax{
            .algorithm = draft[algorithm_],
            .axis = axis_in(draft, input.rank),
            .direction = is_forward(draft[direction_]) ? draft[direction_] : Direction::backward};
        Problem problem = make_problem(softmax, input, output);
        problem.in_place = draft[in_place_];
        set_tier(draft, tier_, problem);
        attributes_.apply(draft, problem);
        if (!draft[dequantize_]) problem = with_scaled_result(problem);
        if (draft.invalid.empty()) draft.invalid = why_not_in_place(problem);
        return problem;
    }

    [[nodiscard]] std::vector<Outline> outlines(const SizeLimits& /*limits*/) const override {
        return shape_outlines(2);
    }

private:
    /// A vector has one axis, so there the default of 1 means that one.
    int axis_in(const Draft& draft, int rank) const {
        const int axis = draft[axis_];
        return rank == 1 && axis == 1 ? 0 : axis < 0 ? axis + rank : axis;
    }

    Key<Direction> direction_ =
        add(direction_axis("FWD_D or FWD_I for forward, BWD_D for backward"));
    Key<DataType> source_type_ = add(type_axis("sdt", "The type of src and diff_src"));
    Key<DataType> output_type_ = add(type_axis("ddt", "The type of dst and diff_dst"));
    Key<std::string> source_tag_ = add(tag_axis("stag", "The layout of src and diff_src", "abx"));
    Key<std::string> output_tag_ =
        add(tag_axis("dtag", "The layout of dst and diff_dst; any follows src", "any"));
    Key<std::vector<Shape>> strides_ = add(strides_axis("SRC:DST"));
    Key<SoftmaxAlgorithm> algorithm_ =
        add(algorithm_axis<SoftmaxAlgorithm>(algorithm_names, "SOFTMAX", false));
    Key<int> axis_ = add(axis_axis());
    Key<std::int64_t> minibatch_ = add(minibatch_axis());
    Key<bool> dequantize_ = add(dequantize_axis());
    Attributes attributes_{*this,
                           {.post_op_help = "Steps after a forward pass, as in mul:f32:per_oc+relu",
                            .quantized = {Argument::src, Argument::dst},
                            .dropout = true,
                            .gives_fractions = true}};
    Key<bool> in_place_ = add(in_place_axis("Write over src, or in backward over diff_dst"));
    Key<Tier> tier_ = add(tier_axis());
};

}  // namespace

const Family& softmax_family() {
    static const SoftmaxFamily family;
    return family;
}

}  // namespace benchrvv::cli

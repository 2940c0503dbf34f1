#include "driver/grammar/attributes.hpp"
#include "driver/grammar/axes.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/tier.hpp"

namespace benchrvv::cli {
namespace {

/// A kernel that is given relu's slope is a leaky ReLU. It may have a path for a slope of 0, or
/// just multiply by it, and the contract of -0 allows both.
Parameter swept_alpha() {
    Parameter alpha = real_parameter("alpha", {"0.1", "0.7", "1.702", "3", "-0.4", "-2.5"});
    alpha.neutral = [](const Problem& problem) {
        const auto* eltwise = std::get_if<Eltwise>(&problem.operation);
        const bool is_relu =
            eltwise != nullptr && forward_form(eltwise->algorithm) == EltwiseAlgorithm::relu;
        return is_relu ? "-0" : "";
    };
    return alpha;
}

auto parameter_axis(const Parameter& swept, std::string help) {
    return make_axis({.name = swept.variable,
                      .placeholder = "NUMBER",
                      .help = std::move(help),
                      .always_printed = true,
                      .chooses_function = true,
                      .parameters = {swept}},
                     [](std::string_view text) -> Spelled<std::optional<float>> {
                         if (text.empty()) return {};
                         const float value = parse_float(text);
                         return {value, to_text(value)};
                     });
}

/// The type of one tensor, where it is not that of `--dt`.
auto own_type_axis(std::string name, std::string_view help) {
    Axis axis = type_axis(std::move(name), help).axis;
    axis.default_text = "";
    axis.recorded_if_given = true;
    return make_axis(std::move(axis),
                     [](std::string_view text) -> Spelled<std::optional<DataType>> {
                         if (text.empty()) return {};
                         const auto [type, spelling] = parse_type(text);
                         return {type, spelling};
                     });
}

std::string_view why_invalid(const Problem& problem, const Eltwise& eltwise) {
    if (eltwise.algorithm == EltwiseAlgorithm::round && problem.is_backward()) {
        return "round has no derivative";
    }
    if (const auto cause = why_not_in_place(problem); !cause.empty()) return cause;
    return invalid_parameters(eltwise);
}

class EltwiseFamily final : public Family {
public:
    EltwiseFamily()
        : Family({.name = "eltwise",
                  .summary = "Activations and other functions of one tensor",
                  .descriptor = "D0xD1x...[_nNAME], up to 12 sizes; 1024..65536 doubles a size",
                  .example = "--eltwise alg=hardswish dt=s8 16x3x224x224",
                  .sweep_descriptor = "16384"}) {
        add_inline_values(*this, {{Argument::src, "The input"},
                                  {Argument::dst,
                                   "The result, for a backward _dst form; or the old dst, for sum"},
                                  {Argument::diff_dst, "The gradient, for backward"}});
    }

    Problem make(Draft& draft) const override {
        const Shape shape = parse_shape_with_minibatch(draft.descriptor, draft[minibatch_]);
        Eltwise eltwise = make_eltwise(draft[algorithm_], draft[alpha_], draft[beta_]);
        eltwise.direction = is_forward(draft[direction_]) ? draft[direction_] : Direction::backward;
        if (!draft[alpha_]) draft.spell(alpha_, to_text(eltwise.alpha));
        if (!draft[beta_]) draft.spell(beta_, to_text(eltwise.beta));

        const DataType type = draft.value_if(!draft[source_type_] || !draft[output_type_], type_,
                                             "--sdt and --ddt give both types");
        const Tensor source = make_source(draft[source_type_].value_or(type), shape, draft[tag_]);
        Problem problem = make_problem(eltwise, source, draft[output_type_].value_or(type));
        problem.in_place = draft[in_place_];
        set_tier(draft, tier_, problem);
        attributes_.apply(draft, problem);
        if (draft.invalid.empty()) draft.invalid = why_invalid(problem, eltwise);
        return problem;
    }

private:
    Key<Direction> direction_ =
        add(direction_axis("FWD_D or FWD_I for forward, BWD_D for backward"));
    Key<DataType> type_ = add(type_axis("dt", "The data type"));
    Key<std::optional<DataType>> source_type_ =
        add(own_type_axis("sdt", "The type of src, if not that of --dt"));
    Key<std::optional<DataType>> output_type_ =
        add(own_type_axis("ddt", "The type of dst, if not that of --dt"));
    Key<std::string> tag_ = add(tag_axis("tag", "The layout: abx, axb, nhwc, aBx8b, ...", "abx"));
    Key<EltwiseAlgorithm> algorithm_ =
        add(algorithm_axis<EltwiseAlgorithm>(names_of<EltwiseAlgorithm>, "relu", true));
    Key<std::optional<float>> alpha_ = add(
        parameter_axis(swept_alpha(), "The first parameter (default: the algorithm's usual one)"));
    Key<std::optional<float>> beta_ = add(parameter_axis(
        real_parameter("beta", {"0.3", "1.5", "5", "-0.75"}), "The second parameter"));
    Key<std::int64_t> minibatch_ = add(minibatch_axis());
    Attributes attributes_{
        *this,
        {.post_op_help = "Steps after a forward algorithm, as in mul:f32:per_oc+relu",
         .quantized = {Argument::src, Argument::dst},
         .dropout = true}};
    Key<bool> in_place_ = add(in_place_axis("Write over src, or in backward over diff_dst"));
    Key<Tier> tier_ = add(tier_axis());
};

}  // namespace

const Family& eltwise_family() {
    static const EltwiseFamily family;
    return family;
}

}  // namespace benchrvv::cli

#include "driver/families/norm/options.hpp"
#include "driver/families/norm/geometry.hpp"
#include "driver/grammar/attributes.hpp"
#include "driver/grammar/axes.hpp"
#include "driver/grammar/inline_values.hpp"

namespace benchrvv::cli {
namespace {

void require_supported(const Problem& problem) {
    for (const PostOp& post_op : problem.post_ops()) {
        const auto* eltwise = std::get_if<Eltwise>(&post_op);
        if (problem.post_op_count > 1 || eltwise == nullptr ||
            eltwise->algorithm != EltwiseAlgorithm::relu) {
            refuse("the only post-op of bnorm is one relu");
        }
    }
}

class BnormFamily final : public Family {
public:
    BnormFamily()
        : Family({.name = "bnorm",
                  .summary = "Batch normalization, forward and backward",
                  .descriptor =
                      "[mbN]icN[idN][ihN][iwN][epsX][nNAME], as in mb8ic16ih7. mb is 2 "
                      "and eps 1/16\n  unless given; ih alone is a square, id alone a cube",
                  .example = "--bnorm dir=FWD_D,BWD_DW flags=CHR tag=axb mb8ic32ih14",
                  .name_mark = "n"}) {
        add(inert_axis("check-alg", {"alg_auto", "alg_0", "alg_1", "alg_2", "auto"},
                       Place::option));
        add(inert_axis("debug-check-ws", {"false", "true", "0", "1"}, Place::option));
        add_inline_values(*this, {{Argument::src, "The input"},
                                  {Argument::src1, "The tensor that flag A adds"},
                                  {Argument::diff_dst, "The gradient, for backward"},
                                  {Argument::mean, "Per channel, with flag G or for backward"},
                                  {Argument::var, "Per channel, with flag G or for backward"},
                                  {Argument::scale, "Per channel, with flag C"},
                                  {Argument::shift, "Per channel, with flag H"}});
    }

    Problem make(Draft& draft) const override {
        Geometry geometry = parse_geometry(draft.descriptor, false);
        if (draft[minibatch_] != 0) geometry.shape.front() = draft[minibatch_];
        geometry.epsilon = draft[epsilon_].value_or(geometry.epsilon);
        draft.descriptor = spell_geometry(geometry);
        const Flags& flags = draft[flags_];
        const Bnorm bnorm{draft[direction_], geometry.epsilon, flags.has('G'), flags.has('C'),
                          flags.has('H'),    flags.has('R'),   flags.has('A')};

        const std::vector<Shape>& strides = draft[strides_];
        const Tensor input = make_source(draft[type_], geometry.shape, draft[tag_], strides[0]);
        Tensor output = input;
        if (!strides[1].empty()) {
            output = make_strided_tensor(input.type, geometry.shape, strides[1]);
        } else if (!strides[0].empty() && !draft[in_place_]) {
            output = make_tensor_like(input.type, geometry.shape, input);
        }
        if (draft[in_place_] && !have_same_layout(input, output)) {
            refuse("in place, src and dst need the same strides");
        }

        Problem problem = make_problem(bnorm, input, draft[in_place_] ? input : output);
        problem.in_place = draft[in_place_];
        attributes_.apply(draft, problem);
        require_supported(problem);
        return problem;
    }

    [[nodiscard]] std::vector<Outline> outlines(const SizeLimits& /*limits*/) const override {
        return geometry_outlines(false);
    }

    [[nodiscard]] std::vector<Shape> shapes_of(std::string_view descriptor) const override {
        return {parse_geometry(descriptor, false).shape};
    }

    [[nodiscard]] std::string with_shapes(std::string_view descriptor,
                                          std::span<const Shape> shapes) const override {
        if (shapes.front().size() < 2) return "";
        return spell_geometry({shapes.front(), 0, parse_geometry(descriptor, false).epsilon});
    }

    [[nodiscard]] const Tensor* tensor_for_values(const Problem& problem,
                                                  Argument argument) const override {
        // A backward pass reads no shift, but the mask of its ReLU comes from one.
        const bool shapes_mask = argument == Argument::shift && problem.is_backward() &&
                                 std::get<Bnorm>(problem.operation).shift;
        return Family::tensor_for_values(problem, shapes_mask ? Argument::mean : argument);
    }

private:
    Key<Direction> direction_ = add(norm_direction_axis());
    Key<DataType> type_ = add(type_axis("dt", "The type of the data; the statistics are f32"));
    Key<std::string> tag_ = add(tag_axis("tag", "The layout: abx, axb, nhwc, aBx8b, ...", "abx"));
    Key<std::vector<Shape>> strides_ = add(strides_axis("SRC:DST"));
    Key<Flags> flags_ = add(flags_axis("GCHRA", ", R fused ReLU, A add a tensor and then ReLU",
                                       {"G", "CH", "GCH", "CHR", "GCHR", "CHA"}));
    Key<std::optional<float>> epsilon_ = add(replacing_epsilon_axis());
    Key<std::int64_t> minibatch_ = add(minibatch_axis());
    Attributes attributes_{*this, {.post_op_help = "relu or relu:ALPHA, for forward"}};
    Key<bool> in_place_ = add(in_place_axis("Write over src, or in backward over diff_dst"));
};

}  // namespace

const Family& bnorm_family() {
    static const BnormFamily family;
    return family;
}

}  // namespace benchrvv::cli

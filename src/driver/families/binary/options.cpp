#include "driver/grammar/attributes.hpp"
#include "driver/grammar/axes.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/pairs.hpp"
#include "driver/grammar/tier.hpp"

namespace benchrvv::cli {
namespace {

std::string_view why_invalid(const Problem& problem) {
    const Tensor& source = problem.tensors[Argument::src];
    const Tensor& output = problem.tensors[Argument::dst];
    const bool sums = problem.reads(Argument::dst);
    if ((problem.in_place || sums) && source.sizes != output.sizes) {
        return problem.in_place ? "in place, src cannot be broadcast"
                                : "with a sum post-op, src cannot be broadcast";
    }
    return why_not_in_place(problem);
}

class BinaryFamily final : public Family {
public:
    BinaryFamily()
        : Family({.name = "binary",
                  .summary = "Arithmetic, comparisons and select on two tensors, with broadcast",
                  .descriptor =
                      "SHAPE:SHAPE[_nNAME], as in 8x16x7x7:1x16x1x1. A size of 1 "
                      "broadcasts;\n  a short second shape is padded with 1s on the right",
                  .example = "--binary alg=add sdt=s8:s8 ddt=s8 8x16x7x7:1x16x1x1"}) {
        add_inline_values(*this, {{Argument::src, "The first source"},
                                  {Argument::src1, "The second source"},
                                  {Argument::cond, "The condition of select"},
                                  {Argument::dst, "The old output, for a sum post-op"}});
    }

    Problem make(Draft& draft) const override {
        const auto [left_shape, right_shape] = parse_shapes(draft.descriptor);
        const auto& [left_tag, right_tag] = draft[source_tags_];
        const std::vector<Shape>& strides = draft[strides_];
        const FirstSource first(draft[source_types_][0], left_shape, left_tag, strides[0]);
        const Tensor& left = first.tensor();
        const Tensor right =
            first.follower(draft[source_types_][1], right_shape, right_tag, strides[1]);
        const Tensor output =
            first.output(draft[output_type_], broadcast_shape(left_shape, right_shape),
                         draft[output_tag_], strides[2], draft[in_place_]);

        Problem problem = make_problem(Binary{draft[algorithm_]}, left, right, output);
        problem.in_place = draft[in_place_];
        set_tier(draft, tier_, problem);
        attributes_.apply(draft, problem);
        if (draft.invalid.empty()) draft.invalid = why_invalid(problem);
        return problem;
    }

    /// No broadcast, then one value, one row, and a value for each row.
    [[nodiscard]] std::vector<Outline> outlines(const SizeLimits& /*limits*/) const override {
        return pair_outlines([](int rank) -> std::vector<SecondShape> {
            const unsigned last = 1U << (rank - 1);
            return {{~0U, rank == 1}, {0, rank == 1}, {last}, {last - 1}};
        });
    }

private:
    Key<Pair<DataType>> source_types_ =
        add(type_pair_axis("The data types of the sources", LoneValue::is_refused));
    Key<DataType> output_type_ = add(type_axis("ddt", "The data type of the output"));
    Key<Pair<std::string>> source_tags_ =
        add(tag_pair_axis("The layouts of the sources; any follows the first"));
    Key<std::string> output_tag_ = add(tag_axis("dtag", "The layout of the output", "any"));
    Key<std::vector<Shape>> strides_ = add(strides_axis("SRC:SRC1:DST"));
    Key<BinaryAlgorithm> algorithm_ =
        add(algorithm_axis<BinaryAlgorithm>(names_of<BinaryAlgorithm>, "add", false));
    Attributes attributes_{
        *this,
        {.post_op_help = "Steps after the algorithm, as in sum:0.5+relu+add:f32:per_oc",
         .quantized = {Argument::src, Argument::src1, Argument::dst}}};
    Key<bool> in_place_ = add(in_place_axis("Write over the first source"));
    Key<Tier> tier_ = add(tier_axis());
};

}  // namespace

const Family& binary_family() {
    static const BinaryFamily family;
    return family;
}

}  // namespace benchrvv::cli

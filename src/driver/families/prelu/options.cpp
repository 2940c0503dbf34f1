#include "driver/grammar/axes.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/pairs.hpp"

namespace benchrvv::cli {
namespace {

class PreluFamily final : public Family {
public:
    PreluFamily()
        : Family({.name = "prelu",
                  .summary = "A leaky ReLU with a tensor of slopes, forward and backward",
                  .descriptor =
                      "SRC:WEIGHTS[_nNAME], as in 8x16x7x7:1x16x1x1. A size of 1 in the weights\n"
                      "  broadcasts; a short second shape is padded with 1s on the right",
                  .example = "--prelu dir=FWD_D,BWD_DW stag=axb:any 8x16x7x7:1x16x1x1"}) {
        add_inline_values(*this, {{Argument::src, "The source"},
                                  {Argument::weights, "The slopes"},
                                  {Argument::diff_dst, "The incoming gradient, in backward"}});
    }

    Problem make(Draft& draft) const override {
        const auto [shape, weights_shape] = parse_shapes(draft.descriptor);
        const auto& [type, weights_type] = draft[types_];
        const auto& [tag, weights_tag] = draft[tags_];
        const std::vector<Shape>& strides = draft[strides_];
        const FirstSource source(type, shape, tag, strides[0]);
        Problem problem =
            make_problem(Prelu{draft[direction_]}, source.tensor(),
                         source.follower(weights_type, weights_shape, weights_tag, strides[1]),
                         source.follower(type, shape, "any", strides[2]));
        problem.threads = draft[threads_];
        return problem;
    }

    /// A weight for each channel. With one dimension, that is one for each element.
    [[nodiscard]] std::vector<Outline> outlines(const SizeLimits& /*limits*/) const override {
        return pair_outlines([](int rank) -> std::vector<SecondShape> {
            return {{rank == 1 ? 1U : 2U, rank == 1 || rank == 3}, {~0U}};
        });
    }

private:
    Key<Direction> direction_ =
        add(direction_axis("FWD_D or FWD_I for forward, BWD_DW for backward"));
    Key<Pair<DataType>> types_ = add(type_pair_axis(
        "The data types of src and the weights; one stands for both", LoneValue::stands_for_both));
    Key<Pair<std::string>> tags_ =
        add(tag_pair_axis("The layouts of src and the weights; any follows src"));
    Key<std::vector<Shape>> strides_ = add(strides_axis("SRC:WEIGHTS:DST"));
    Key<int> threads_ = add_thread_count(*this);
};

}  // namespace

const Family& prelu_family() {
    static const PreluFamily family;
    return family;
}

}  // namespace benchrvv::cli

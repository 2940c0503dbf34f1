#include <cmath>

#include "driver/grammar/attributes.hpp"
#include "driver/grammar/axes.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/pairs.hpp"

namespace benchrvv::cli {
namespace {

auto parameter_axis(std::string name, std::string help, std::string default_text) {
    return make_axis({.name = std::move(name),
                      .placeholder = "NUMBER",
                      .help = std::move(help),
                      .default_text = std::move(default_text),
                      .chooses_function = true},
                     [](std::string_view text) {
                         const float value = parse_finite_float(text);
                         if (std::signbit(value)) refuse("it cannot be negative");
                         return Spelled{value, to_text(value)};
                     });
}

class ReductionFamily final : public Family {
public:
    ReductionFamily()
        : Family({.name = "reduction",
                  .summary = "Sums, means, extremes, products and norms over any set of axes",
                  .descriptor =
                      "SRC:DST[_nNAME], as in 8x16x7x7:8x16x1x1. A size of 1 in dst is reduced;\n"
                      "  a short second shape is padded with 1s on the right",
                  .example = "--reduction alg=sum,max,mean stag=abx,axb 8x16x7x7:8x16x1x1"}) {
        add_inline_values(*this, {{Argument::src, "The input"},
                                  {Argument::dst, "The old output, for a sum post-op"}});
    }

    Problem make(Draft& draft) const override {
        const auto [shape, output_shape] = parse_shapes(draft.descriptor);
        for (std::size_t dimension = 0; dimension < shape.size(); ++dimension) {
            if (output_shape[dimension] == 1 || output_shape[dimension] == shape[dimension])
                continue;
            refuse(
                "each size of dst must be that of src, or 1 to reduce it, but {} stands against {}",
                output_shape[dimension], shape[dimension]);
        }
        Reduction reduction{draft[algorithm_]};
        if (is_norm(reduction.algorithm)) {
            reduction.power = std::max(draft[power_], 1.0F);
            reduction.epsilon = draft[epsilon_];
            if (draft[power_] < 1) draft.invalid = "the p of a norm must be at least 1";
            if (is_integer(draft[source_type_])) draft.invalid = "a norm needs a src of floats";
        }
        const FirstSource source(draft[source_type_], shape, draft[source_tag_],
                                 draft[strides_][0]);
        Problem problem = make_problem(reduction, source.tensor(),
                                       source.follower(draft[output_type_], output_shape,
                                                       draft[output_tag_], draft[strides_][1]));
        attributes_.apply(draft, problem);
        return problem;
    }

    /// One dimension is reduced. The second is the likeliest, as in `[rows][cols][inner]`.
    [[nodiscard]] std::vector<Outline> outlines(const SizeLimits& /*limits*/) const override {
        return pair_outlines([](int rank) {
            std::vector<SecondShape> seconds;
            for (int turn = 1; turn <= rank; ++turn)
                seconds.push_back({~(1U << turn % rank), rank == 2});
            return seconds;
        });
    }

private:
    Key<DataType> source_type_ = add(type_axis("sdt", "The type of src"));
    Key<DataType> output_type_ = add(type_axis("ddt", "The type of dst"));
    Key<std::string> source_tag_ = add(tag_axis("stag", "The layout of src", "abx"));
    Key<std::string> output_tag_ =
        add(tag_axis("dtag", "The layout of dst; any follows src", "any"));
    Key<std::vector<Shape>> strides_ = add(strides_axis("SRC:DST"));
    Key<ReductionAlgorithm> algorithm_ =
        add(algorithm_axis<ReductionAlgorithm>(names_of<ReductionAlgorithm>, "sum", false));
    Key<float> power_ = add(swept_as(real_parameter("power", {"2", "3", "1.5"}),
                                     parameter_axis("p", "The power of a norm, from 1 on", "1")));
    Key<float> epsilon_ =
        add(swept_as(parameter("eps", {"0.5", "1e-5", "37"}),
                     parameter_axis("eps", "What a norm's sum is raised to, or raised by", "0")));
    Attributes attributes_{
        *this, {.post_op_help = "Steps after the reduction, as in sum+linear:2:1+add:f32"}};
};

}  // namespace

const Family& reduction_family() {
    static const ReductionFamily family;
    return family;
}

}  // namespace benchrvv::cli

#include <algorithm>
#include <array>

#include "driver/grammar/attributes.hpp"
#include "driver/grammar/axes.hpp"
#include "driver/grammar/inline_values.hpp"
#include "driver/grammar/pairs.hpp"

namespace benchrvv::cli {
namespace {

/// Whether there is any flag.
Spelled<bool> parse_output_flags(std::string_view text) {
    constexpr std::array<std::string_view, 2> names{"s8s8_comp", "zp_comp"};
    std::vector<std::string> flags;
    for (const std::string_view entry : split_entries(text)) {
        const auto fields = parse_fields(entry, "FLAG:MASK");
        flags.push_back(fmt::format("{}:{}", names.at(find_name(fields[0], names, "output flag")),
                                    parse_integer(fields[1])));
    }
    return {!flags.empty(), join(flags, "+")};
}

/// Whether a GPU takes part.
Spelled<bool> parse_engines(std::string_view text) {
    constexpr std::array<std::string_view, 3> names{"none", "cpu2gpu", "gpu2cpu"};
    const std::size_t index = find_name(text, names, "direction");
    return {index > 0, std::string(names.at(index))};
}

Spelled<std::int64_t> parse_dimension_mask(std::string_view text) {
    return {parse_integer(text), std::string(text)};
}

template <class Value>
TypedAxis<Value> always_printed(TypedAxis<Value> typed) {
    typed.axis.always_printed = true;
    return typed;
}

std::string_view why_invalid(const Problem& problem) {
    using enum Argument;
    const bool sums = problem.reads(dst);
    if (sums && (problem.quantization(dst).zero_point != 0 || problem.has(dst_zero_points))) {
        return "with a sum post-op, dst cannot have a zero point";
    }
    return why_not_in_place(problem);
}

class ReorderFamily final : public Family {
public:
    ReorderFamily()
        : Family({.name = "reorder",
                  .summary = "Changes of layout, conversions between types, and quantization",
                  .descriptor = "D0xD1x...[_nNAME], up to 12 sizes; 1024..65536 doubles a size",
                  .example = "--reorder ddt=s8 dtag=nhwc attr-scales=dst:per_dim_1 1x32x28x28",
                  .sweep_descriptor = "16384"}) {
        add_inline_values(*this, {{Argument::src, "The source"},
                                  {Argument::dst, "The old output, for a sum post-op"},
                                  {Argument::src_scales, "The scales of src, if it has a mask"},
                                  {Argument::dst_scales, "Those of dst"},
                                  {Argument::src_zero_points, "The zero points of src, likewise"},
                                  {Argument::dst_zero_points, "Those of dst"}});
    }

    Problem make(Draft& draft) const override {
        const Shape shape = parse_shape(draft.descriptor);
        const std::vector<Shape>& strides = draft[strides_];
        const FirstSource first(draft[source_type_], shape, draft[source_tag_], strides[0]);
        const Tensor output = first.output(draft[output_type_], shape, draft[output_tag_],
                                           strides[1], draft[in_place_]);

        Problem problem = make_problem(Reorder{}, first.tensor(), output);
        problem.in_place = draft[in_place_];
        attributes_.apply(draft, problem);
        const auto is_sum = [](const PostOp& step) { return std::holds_alternative<Sum>(step); };
        if (!std::ranges::all_of(problem.post_ops(), is_sum)) {
            refuse("the only post-op of a reorder is sum; --eltwise with sdt and ddt takes others");
        }
        if (draft[has_output_flags_]) draft.lacking = "compensation, which --oflag asks for";
        if (draft[uses_gpu_]) draft.invalid = "there is no GPU to copy to or from";
        if (draft.invalid.empty()) draft.invalid = why_invalid(problem);
        return problem;
    }

private:
    Key<DataType> source_type_ = add(always_printed(type_axis("sdt", "The data type of src")));
    Key<DataType> output_type_ = add(always_printed(type_axis("ddt", "The data type of dst")));
    Key<std::string> source_tag_ =
        add(always_printed(tag_axis("stag", "The layout of src: abx, nhwc, aBx8b, ...", "abx")));
    Key<std::string> output_tag_ = add(
        swept_as(parameter("transposed", {"ba"}),
                 always_printed(tag_axis("dtag", "The layout of dst; any follows src", "abx"))));
    Key<std::vector<Shape>> strides_ = add(strides_axis("SRC:DST"));
    Key<bool> has_output_flags_ = add(
        make_axis({.name = "oflag", .placeholder = "FLAGS", .obscure = true}, parse_output_flags));
    Key<bool> uses_gpu_ = add(make_axis(
        {.name = "cross-engine", .placeholder = "VALUE", .default_text = "none", .obscure = true},
        parse_engines));
    Attributes attributes_{*this,
                           {.post_op_help = "sum[:SCALE] adds the old dst",
                            .quantized = {Argument::src, Argument::dst},
                            .masks = true}};
    // oneDNN can learn sizes as late as the call. A kernel here is always prepared for them.
    Key<std::int64_t> late_dimensions_ = add(make_axis(
        {.name = "runtime-dim-mask", .placeholder = "MASK", .default_text = "0", .obscure = true},
        parse_dimension_mask));
    Key<bool> in_place_ = add(in_place_axis("Write over src"));
};

}  // namespace

const Family& reorder_family() {
    static const ReorderFamily family;
    return family;
}

}  // namespace benchrvv::cli

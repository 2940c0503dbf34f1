#include "driver/grammar/attributes.hpp"

#include <array>

#include "driver/grammar/axes.hpp"

namespace benchrvv::cli {
namespace {

Spelled<DropoutAttribute> parse_dropout(std::string_view text) {
    if (text.empty()) return {};
    std::vector<std::string_view> fields = split(text, ':');
    constexpr std::array<std::string_view, 5> defaults{"", "0", "any", "0", "0"};
    if (fields.size() > defaults.size()) refuse("the form is P[:SEED[:TAG[:OFFSET[:BOOLEAN]]]]");
    fields.insert(fields.end(), defaults.begin() + fields.size(), defaults.end());

    const DropoutAttribute attribute{
        .dropout = {parse_float(fields[0]), parse_unsigned(fields[1]), parse_unsigned(fields[3])},
        .tag = fields[2] == "undef" ? "undef" : parse_tag(fields[2]).value};
    const float probability = attribute.dropout.probability;
    if (probability < 0 || probability > 1) refuse("the probability must be from 0 to 1");
    const std::string first = to_text(probability);
    fields[0] = first;
    fields[2] = attribute.tag;
    fields[4] = parse_boolean(fields[4]) ? "1" : "0";
    while (fields.back() == defaults.at(fields.size() - 1)) fields.pop_back();
    if (probability == 0) return {};
    return {attribute, join(fields, ":")};
}

/// An attribute whose list may hold only empty elements unless it is `wanted`.
template <class Parse>
auto attribute_axis(Axis axis, bool wanted, const Parse& parse) {
    axis.place = Place::attribute;
    axis.obscure = axis.help.empty() || !wanted;
    return make_axis(std::move(axis), [wanted, parse](std::string_view text) {
        auto result = parse(text);
        if (!wanted && !result.text.empty()) refuse("this driver does not take this attribute");
        return result;
    });
}

Spelled<bool> as_typed(std::string_view text) {
    return {true, std::string(text)};
}

Spelled<bool> parse_fpmath(std::string_view text) {
    constexpr std::array<std::string_view, 5> modes{"strict", "bf16", "f16", "tf32", "any"};
    if (text.empty()) return {};
    const std::size_t colon = text.find(':');
    const std::string mode(modes.at(find_name(text.substr(0, colon), modes, "mode")));
    if (colon != std::string_view::npos && parse_boolean(text.substr(colon + 1))) {
        return {true, mode + ":true"};
    }
    return {true, mode == "strict" ? "" : mode};
}

Spelled<bool> parse_rounding(std::string_view text) {
    for (const std::string_view entry : split_entries(text)) {
        if (lower_case(parse_fields(entry, "ARGUMENT:MODE")[1]) != "environment") {
            refuse("only the rounding mode 'environment' is supported");
        }
    }
    return {};
}

}  // namespace

Attributes::Attributes(Family& family, const Wanted& wanted) {
    const auto add_unused = [&](const char* name, bool accepted, auto parse) {
        family.add(attribute_axis({.name = name, .placeholder = "VALUE"}, accepted, parse));
    };
    const bool quantizes = !wanted.quantized.empty();
    using Kind = QuantizationParser::Kind;
    scales_ = family.add(attribute_axis(
        {.name = "attr-scales",
         .placeholder = "SCALES",
         .help = wanted.masks ? "As in src:common:0.05, dst:per_dim_1 or src:per_tensor:f16:1x32"
                              : "The tensors' scales, as in src:common:0.05+dst:common:0.1",
         .parameters = scale_parameters(wanted.quantized, wanted.gives_fractions)},
        quantizes, QuantizationParser{Kind::scales, wanted.quantized, wanted.masks}));
    zero_points_ = family.add(attribute_axis(
        {.name = "attr-zero-points",
         .placeholder = "POINTS",
         .help = "The stored values of 0, as in src:common:3+dst:common:-128",
         .parameters = zero_point_parameters(wanted.quantized)},
        quantizes, QuantizationParser{Kind::zero_points, wanted.quantized, wanted.masks}));
    add_unused("attr-precomputed-reductions", false, as_typed);
    post_ops_ = family.add(attribute_axis(
        {.name = "attr-post-ops", .placeholder = "CHAIN", .help = wanted.post_op_help}, true,
        parse_post_ops));
    family.add(inert_axis("attr-scratchpad", {"library", "user"}, Place::attribute));
    add_unused("attr-fpmath", true, parse_fpmath);
    family.add(inert_axis("attr-acc-mode", {"strict", "relaxed", "any", "f32", "s32", "f16"},
                          Place::attribute));
    family.add(inert_axis("attr-deterministic", {"false", "true", "0", "1"}, Place::attribute));
    dropout_ = family.add(
        attribute_axis({.name = "attr-dropout",
                        .placeholder = "P[:SEED]",
                        .help = "Zero each result with probability P; then [:MASK_TAG[:OFFSET]]"},
                       wanted.dropout, parse_dropout));
    add_unused("attr-rounding-mode", true, parse_rounding);
    threads_ = add_thread_count(family);
}

void Attributes::apply(Draft& draft, Problem& problem) const {
    add_quantization(draft, problem, draft[scales_], draft[zero_points_]);
    if (const auto& [dropout, tag] = draft[dropout_]; dropout.probability > 0) {
        if (problem.is_backward()) refuse("a backward pass takes no dropout");
        problem.dropout = dropout;
        const Tensor& output = problem.tensors[Argument::dst];
        if (tag != "undef") {
            problem.add(Argument::dropout_mask, Access::write,
                        tag == "any" ? make_tensor_like(DataType::u8, output.shape(), output)
                                     : make_tensor(DataType::u8, output.shape(), tag));
        }
    }
    append_post_ops(draft, problem, draft[post_ops_]);
    problem.threads = draft[threads_];
}

}  // namespace benchrvv::cli

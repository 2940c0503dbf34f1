#include "driver/families/norm/options.hpp"

#include <cctype>

#include "driver/families/norm/geometry.hpp"
#include "driver/grammar/axes.hpp"
#include "driver/grammar/inline_values.hpp"

namespace benchrvv::cli {
namespace {

/// `G, C and H`
std::string listed(std::string_view letters) {
    std::string text(1, letters.front());
    for (std::size_t index = 1; index < letters.size(); ++index) {
        text.append(index + 1 == letters.size() ? " and " : ", ").push_back(letters[index]);
    }
    return text;
}

Spelled<Flags> parse_flags(std::string_view text, std::string_view letters) {
    Flags given;
    for (const char letter : text) {
        given.letters += static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
        if (letters.find(given.letters.back()) == std::string_view::npos) {
            refuse("unknown flag {}; the flags are {}", quote({&letter, 1}), listed(letters));
        }
    }
    std::string in_order(letters);
    std::erase_if(in_order, [&](char letter) { return !given.has(letter); });
    return {given, in_order};
}

/// The user must give some flags to choose the tensors, and that leaves this one open.
Parameter flag_parameter(std::string variable, std::string letter) {
    Parameter flag = parameter(std::move(variable), {std::move(letter)});
    flag.is_entry = true;
    return flag;
}

}  // namespace

TypedAxis<Direction> norm_direction_axis() {
    return direction_axis(
        "FWD_D training, FWD_I inference, BWD_D backward, BWD_DW with scale and shift");
}

TypedAxis<Flags> flags_axis(std::string_view letters, std::string_view more_help,
                            std::vector<std::string_view> usual) {
    return make_axis(
        {.name = "flags",
         .placeholder = "LETTERS",
         .help = fmt::format("Any of G given statistics, C scale, H shift{}", more_help),
         .names = std::move(usual),
         .holds_letters = true,
         .parameters = {flag_parameter("relu", "R"), flag_parameter("rms", "M")}},
        [letters](std::string_view text) { return parse_flags(text, letters); });
}

Parameter epsilon_parameter() {
    return parameter("eps", {"1e-5", "1e-6", "0.001", "0.4"});
}

TypedAxis<std::optional<float>> replacing_epsilon_axis() {
    return make_axis({.name = "eps",
                      .placeholder = "X",
                      .help = "Replaces the descriptor's eps",
                      .place = Place::nowhere,
                      .recorded_if_given = true,
                      .parameters = {epsilon_parameter()}},
                     [](std::string_view text) -> Spelled<std::optional<float>> {
                         if (text.empty()) return {};
                         const float epsilon = parse_epsilon(text);
                         return {epsilon, to_text(epsilon)};
                     });
}

TypedAxis<Pair<DataType>> norm_types_axis() {
    auto types =
        type_pair_axis("The types of src and dst; one stands for both", LoneValue::stands_for_both);
    types.axis.name = "dt";
    return types;
}

void add_norm_values(Family& family, std::string_view population) {
    const auto statistic = fmt::format("Per {}, with flag G or for backward", population);
    add_inline_values(family, {{Argument::src, "The input"},
                               {Argument::diff_dst, "The gradient, for backward"},
                               {Argument::mean, statistic},
                               {Argument::var, statistic},
                               {Argument::scale, "With flag C"},
                               {Argument::shift, "With flag H"},
                               {Argument::dst, "The old output, for a sum post-op"}});
}

Attributes::Wanted norm_attributes() {
    return {.post_op_help = "Steps after the shift, as in add:f32:per_tensor+swish",
            .quantized = {Argument::src, Argument::dst}};
}

Normalization make_normalization(Direction direction, float epsilon, const Flags& flags) {
    return {direction, epsilon, flags.has('G'), flags.has('C'), flags.has('H'), flags.has('M')};
}

Pair<Tensor> make_norm_data(const Shape& shape, const Pair<DataType>& types,
                            const Pair<std::string>& tags, const std::vector<Shape>& strides,
                            bool in_place) {
    const FirstSource source(types[0], shape, tags[0], strides[0]);
    return {source.tensor(), source.output(types[1], shape, tags[1], strides[1], in_place)};
}

void finish_norm(Draft& draft, Problem& problem, const Attributes& attributes, bool in_place) {
    problem.in_place = in_place;
    attributes.apply(draft, problem);
    if (problem.quantization(Argument::src).zero_point != 0) {
        refuse("a norm takes no zero point for src: its statistics are of the stored values");
    }
    if (draft.invalid.empty()) draft.invalid = why_not_in_place(problem);
}

}  // namespace benchrvv::cli

#include "driver/grammar/post_ops.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "driver/grammar/axes.hpp"

namespace benchrvv::cli {
namespace {

using Fields = std::span<const std::string_view>;
using SpelledPostOp = Spelled<PostOpChain::value_type>;

constexpr std::uint64_t every_dimension = (1U << max_rank) - 1;

SpelledPostOp parse_sum(Fields fields) {
    if (fields.size() > 3) refuse("the form is sum[:SCALE[:ZERO_POINT[:TYPE]]]");
    using Range = std::numeric_limits<std::int32_t>;
    SumStep sum;
    if (!fields.empty()) sum.scale = parse_finite_float(fields[0]);
    if (fields.size() > 1) {
        sum.zero_point =
            static_cast<std::int32_t>(parse_integer(fields[1], Range::min(), Range::max()));
    }
    if (fields.size() > 2) sum.type = parse_type(fields[2]).value;

    std::string text = sum.type ? fmt::format(":{}", name_of(*sum.type)) : "";
    if (!text.empty() || sum.zero_point != 0) text = fmt::format(":{}{}", sum.zero_point, text);
    if (!text.empty() || sum.scale != 1) text = fmt::format(":{}{}", sum.scale, text);
    return {sum, "sum" + text};
}

/// A third number was a scale in old versions of oneDNN. benchdnn's files still have some, and it
/// passes over them.
SpelledPostOp parse_eltwise(EltwiseAlgorithm algorithm, Fields fields) {
    std::vector<std::optional<float>> numbers(std::max<std::size_t>(fields.size(), 2));
    std::ranges::transform(fields, numbers.begin(), parse_float);
    Eltwise eltwise = make_eltwise(algorithm, numbers[0], numbers[1]);
    if (const std::string_view cause = invalid_parameters(eltwise); !cause.empty()) {
        refuse("{}", cause);
    }
    // A number is left out only where benchdnn's default and ours agree on it.
    const Eltwise usual = make_eltwise(algorithm);
    std::string text;
    for (const auto parameter : {&Eltwise::beta, &Eltwise::alpha}) {
        const std::string number = to_text(eltwise.*parameter);
        if (!text.empty() || number != "0" || usual.*parameter != 0) text.insert(0, ":" + number);
    }
    eltwise.algorithm = forward_form(algorithm);
    return {eltwise, std::string(name_of(algorithm)) + text};
}

/// Reads `[MASK[:TAG[:STRIDES]]]` into `operand`, and spells each field with `separator` before it.
std::string parse_layout(Fields fields, char separator, Operand& operand) {
    if (fields.size() > 3) refuse("a post-op's tensor has at most a mask, a tag and strides");
    if (fields.empty()) return "";
    const Spelled mask = parse_mask(fields[0]);
    operand.mask = mask.value;
    operand.follows_channels = mask.text == "per_oc";
    if (fields.size() > 1) operand.tag = parse_tag(fields[1]).value;
    if (fields.size() > 2) operand.strides = parse_shape(fields[2]);

    std::string text = separator + mask.text;
    if (operand.tag != "any" || !operand.strides.empty()) text += separator + operand.tag;
    return operand.strides.empty() ? text : text + separator + to_text(operand.strides);
}

SpelledPostOp parse_binary(BinaryAlgorithm algorithm, Fields fields) {
    const bool selects = algorithm == BinaryAlgorithm::select;
    if (fields.empty())
        refuse("{0} needs the type of its operand, as in {0}:f32", name_of(algorithm));
    if (selects && fields.size() > 2) refuse("the form is select:TYPE[.MASK[.TAG]][:MASK[.TAG]]");
    const std::vector<std::string_view> operand =
        selects ? split(fields[0], '.') : std::vector(fields.begin(), fields.end());

    BinaryStep step{.algorithm = algorithm, .operand = {.type = parse_type(operand[0]).value}};
    std::string text = fmt::format("{}:{}", name_of(algorithm), name_of(step.operand.type));
    text += parse_layout(Fields(operand).subspan(1), selects ? '.' : ':', step.operand);
    if (selects) {
        Operand condition{.type = DataType::s8, .mask = every_dimension};
        if (fields.size() == 2) {
            text += ":" + parse_layout(split(fields[1], '.'), '.', condition).substr(1);
        }
        step.condition = condition;
    }
    return {step, text};
}

SpelledPostOp parse_step(std::string_view text) {
    const std::vector<std::string_view> fields = split(text, ':');
    const std::string name = short_algorithm_name(fields[0]);
    if (name == "prelu") return {AbsentStep{"post-op prelu"}, std::string(text)};
    if (name == "dw") return {AbsentStep{"post-op dw"}, std::string(text)};

    std::vector<std::string_view> names(names_of<EltwiseAlgorithm>.begin(),
                                        names_of<EltwiseAlgorithm>.end());
    const std::size_t first_binary = names.size();
    std::ranges::copy(names_of<BinaryAlgorithm>, std::back_inserter(names));
    names.emplace_back("sum");

    const std::size_t index = find_name(name, names, "post-op");
    const Fields rest = Fields(fields).subspan(1);
    if (name == "sum") return parse_sum(rest);
    if (index < first_binary) return parse_eltwise(static_cast<EltwiseAlgorithm>(index), rest);
    return parse_binary(static_cast<BinaryAlgorithm>(index - first_binary), rest);
}

Tensor make_operand(const Operand& operand, const Tensor& output, int channel_dimension) {
    const std::uint64_t mask = operand.follows_channels ? 1U << channel_dimension : operand.mask;
    Shape shape = output.shape();
    for (std::size_t dimension = 0; dimension < shape.size(); ++dimension) {
        if ((mask >> dimension & 1U) == 0) shape[dimension] = 1;
    }
    if (operand.tag != "any") return make_source(operand.type, shape, operand.tag, operand.strides);
    // A scalar or a vector has nothing to gain from blocks, which would only pad it.
    const bool is_vector = std::ranges::count(shape, 1) + 1 >= std::ssize(shape);
    return is_vector || !operand.strides.empty()
               ? make_source(operand.type, shape, "abx", operand.strides)
               : make_tensor_like(operand.type, shape, output);
}

}  // namespace

Spelled<std::uint64_t> parse_mask(std::string_view text) {
    if (!text.empty() && is_digit(text.front())) return {parse_unsigned(text), std::string(text)};
    constexpr std::array<std::string_view, 9> names{"common",    "per_dim_0",  "per_oc",
                                                    "per_dim_1", "per_dim_01", "per_ocic",
                                                    "per_dim_2", "per_dim_3",  "per_tensor"};
    constexpr std::array<std::uint64_t, names.size()> masks{
        0, 1, 2, 2, 3, 3, 4, 8, every_dimension};
    const std::size_t index = find_name(text, names, "mask");
    return {masks.at(index), std::string(names.at(index))};
}

std::vector<std::string_view> split_entries(std::string_view text) {
    std::vector<std::string_view> entries;
    if (text.empty()) return entries;
    for (const std::string_view piece : split(text, '+')) {
        if (piece.empty() || piece.ends_with(':')) refuse("nothing follows a '+' or a ':'");
        // No entry starts with a digit.
        if (is_digit(piece.front()) && !entries.empty()) {
            entries.back() = {entries.back().begin(), piece.end()};
        } else {
            entries.push_back(piece);
        }
    }
    return entries;
}

Spelled<PostOpChain> parse_post_ops(std::string_view text) {
    const std::vector<std::string_view> entries = split_entries(text);
    if (entries.size() > max_post_ops) refuse("more than the limit of {} post-ops", max_post_ops);
    Spelled<PostOpChain> chain;
    for (const std::string_view entry : entries) {
        SpelledPostOp step = parse_step(entry);
        chain.text += (chain.value.empty() ? "" : "+") + step.text;
        chain.value.push_back(std::move(step.value));
    }
    return chain;
}

void append_post_ops(Draft& draft, Problem& problem, const PostOpChain& chain) {
    if (!chain.empty() && problem.is_backward()) refuse("a backward pass takes no post-ops");
    const Tensor& output = problem.tensors[Argument::dst];
    for (const auto& step : chain) {
        if (const auto* sum = std::get_if<SumStep>(&step)) {
            if (sum->type && !is_supported(*sum->type) && *sum->type != output.type) {
                refuse("a sum post-op cannot read dst as {}", name_of(*sum->type));
            }
            problem.append(Sum{sum->scale, sum->zero_point, sum->type.value_or(output.type)});
        } else if (const auto* binary = std::get_if<BinaryStep>(&step)) {
            std::optional<Tensor> condition;
            const int channels = draft.channel_dimension;
            if (binary->condition) condition = make_operand(*binary->condition, output, channels);
            problem.append(binary->algorithm, make_operand(binary->operand, output, channels),
                           condition);
        } else if (const auto* absent = std::get_if<AbsentStep>(&step)) {
            draft.lacking = absent->description;
        } else {
            problem.append(std::get<Eltwise>(step));
        }
    }
}

}  // namespace benchrvv::cli

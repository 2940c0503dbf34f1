#include "driver/grammar/quantization.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "driver/grammar/axes.hpp"
#include "driver/grammar/post_ops.hpp"
#include "reference/format.hpp"

namespace benchrvv::cli {
namespace {

using Kind = QuantizationParser::Kind;

std::string_view noun_of(Kind kind) {
    return kind == Kind::scales ? "scale" : "zero point";
}

DataType usual_type(Kind kind) {
    return kind == Kind::scales ? DataType::f32 : DataType::s32;
}

/// Unlike `is_integer`, it knows the types that have no kernels too.
bool is_named_as_integer(DataType type) {
    return name_of(type).starts_with('s') || name_of(type).starts_with('u');
}

Spelled<double> parse_value(Kind kind, std::string_view text) {
    if (kind == Kind::zero_points) {
        constexpr std::int32_t largest = Quantization::largest_zero_point;
        const std::int64_t value = parse_integer(text, -largest, largest);
        return {static_cast<double>(value), std::to_string(value)};
    }
    const float value = parse_finite_float(text);
    if (std::signbit(value)) refuse("a scale cannot be negative");
    return {value, fmt::format("{}", value)};
}

void parse_type_into(QuantizationEntry& entry, Kind kind, std::string_view text) {
    entry.type = parse_type(text).value;
    if (is_named_as_integer(entry.type) != (kind == Kind::zero_points)) {
        refuse("a {} cannot have the type {}", noun_of(kind), name_of(entry.type));
    }
    if (!is_supported(entry.type)) return;
    const double stored = reference::format_of(entry.type).round(entry.value);
    if (std::isinf(stored) || (is_integer(entry.type) && stored != entry.value)) {
        refuse("{} cannot hold the {} {}", name_of(entry.type), noun_of(kind), entry.value);
    }
    entry.value = stored;
}

/// Reads `MASK[:VALUE][:TYPE[:GROUPS]]`, where a mask of 0 has a value and no other has.
Spelled<QuantizationEntry> parse_entry(const QuantizationParser& parser,
                                       std::span<const std::string_view> fields) {
    const Kind kind = parser.kind;
    const std::string policy = lower_case(fields[0]);
    QuantizationEntry entry{.type = usual_type(kind),
                            .is_computed = policy == "mx" || policy == "dynamic_fp"};
    const Spelled mask = parse_mask(entry.is_computed         ? "per_tensor"
                                    : policy == "host_scalar" ? "common"
                                                              : fields[0]);
    entry.mask = mask.value;
    if (entry.mask != 0 && !parser.takes_masks) {
        refuse("a {} is one value: its mask is common", noun_of(kind));
    }
    std::string text = !is_digit(policy.front()) ? policy : entry.mask == 0 ? "common" : mask.text;
    fields = fields.subspan(1);

    if (entry.mask == 0) {
        if (fields.empty()) refuse("the form is ARGUMENT:common:VALUE");
        const Spelled value = parse_value(kind, fields[0]);
        entry.value = value.value;
        text += ":" + value.text;
        fields = fields.subspan(1);
    } else if (!fields.empty() && fields[0].find_first_of("+-.0123456789") == 0) {
        refuse("with the mask {}, the {}s are an input and take no value here", text,
               noun_of(kind));
    }
    if (fields.size() > (entry.mask == 0 ? 1 : 2)) {
        refuse("the form is ARGUMENT:common:VALUE[:TYPE]{}",
               parser.takes_masks ? " or ARGUMENT:MASK[:TYPE[:GROUPS]]" : "");
    }
    if (!fields.empty()) parse_type_into(entry, kind, fields[0]);
    if (entry.type != usual_type(kind) && !parser.takes_masks) {
        refuse("this driver takes a {} only as {}", noun_of(kind), name_of(usual_type(kind)));
    }
    if (fields.size() == 2) {
        entry.groups = parse_shape(fields[1]);
        if (entry.groups.size() != 2 || std::ranges::count(entry.groups, 0) > 0) {
            refuse("groups are two sizes of at least 1, as in 1x32");
        }
    }
    if (entry.type != usual_type(kind) || !entry.groups.empty()) {
        text += fmt::format(":{}", name_of(entry.type));
    }
    if (!entry.groups.empty()) text += ":" + to_text(entry.groups);
    return {entry, text};
}

Argument parse_argument(std::span<const Argument> arguments, std::string_view text) {
    if (lower_case(text) == "src0") text = "src";
    std::vector<std::string_view> names;
    names.reserve(arguments.size());
    for (const Argument argument : arguments) names.push_back(name_of(argument));
    return arguments[find_name(text, names, "quantized argument")];
}

Tensor make_input(const QuantizationEntry& entry, Shape shape) {
    if (entry.groups.size() > shape.size()) refuse("groups need a shape of two dimensions or more");
    if (entry.mask != 0 && std::countr_zero(entry.mask) >= std::ssize(shape)) {
        refuse("the mask names dimension {}, but the last of this shape is {}",
               std::countr_zero(entry.mask), shape.size() - 1);
    }
    const std::size_t first_grouped = shape.size() - entry.groups.size();
    for (std::size_t dimension = 0; dimension < shape.size(); ++dimension) {
        std::int64_t& size = shape[dimension];
        if ((entry.mask >> dimension & 1U) == 0) {
            size = 1;
        } else if (dimension >= first_grouped) {
            const std::int64_t group = entry.groups[dimension - first_grouped];
            if (size % group != 0) refuse("a group of {} does not divide the size {}", group, size);
            size /= group;
        }
    }
    return make_tensor(entry.type, shape);
}

std::vector<std::string> common_entries(Argument argument, const std::vector<double>& values) {
    std::vector<std::string> entries;
    entries.reserve(values.size());
    for (const double value : values)
        entries.push_back(fmt::format("{}:common:{}", name_of(argument), value));
    return entries;
}

/// Adds the input if the entry needs one, and otherwise gives its value.
std::optional<double> add_entry(Draft& draft, Problem& problem, const QuantizationEntry& entry,
                                Argument input) {
    if (entry.is_computed) draft.lacking = "scales that the kernel computes";
    // An input of a type without kernels has the case skipped, as any other tensor would.
    if (entry.mask == 0 && is_supported(entry.type)) return entry.value;
    problem.add(input, Access::read, make_input(entry, problem.tensors[Argument::dst].shape()));
    return std::nullopt;
}

}  // namespace

Spelled<QuantizationEntries> QuantizationParser::operator()(std::string_view text) const {
    QuantizationEntries entries;
    std::map<Argument, std::string> spellings;
    for (const std::string_view piece : split_entries(text)) {
        if (arguments.empty()) refuse("this driver does not take this attribute");
        const std::vector<std::string_view> fields = split(piece, ':');
        if (fields.size() < 2) {
            refuse("{} does not have the form ARGUMENT:common:VALUE", quote(piece));
        }
        const Argument argument = parse_argument(arguments, fields[0]);
        const auto [entry, spelling] = parse_entry(*this, std::span(fields).subspan(1));
        if (!entries.emplace(argument, entry).second) {
            refuse("{} has two {}s", fields[0], noun_of(kind));
        }
        spellings[argument] = fmt::format("{}:{}", name_of(argument), spelling);
    }
    std::string whole;
    for (const auto& [argument, spelling] : spellings)
        whole += (whole.empty() ? "" : "+") + spelling;
    return {entries, whole};
}

std::vector<Parameter> scale_parameters(std::span<const Argument> arguments, bool gives_fractions) {
    std::vector<Parameter> parameters;
    for (const Argument argument : arguments) {
        const auto entries = [=](const Problem&) {
            // Kernels that requantize in fixed point limit the ratio of two scales to about 2^8.
            return gives_fractions && argument == Argument::dst
                       ? common_entries(argument, {1.0 / 256, 0.0079, 0.0023})
                       : common_entries(argument, {0.047, 0.31, 1.7, 0.0235, 0.125});
        };
        parameters.push_back({argument_name(argument) + "_scale", entries, true});
        parameters.back().text_for = [=](float value) {
            return common_entries(argument, {std::abs(value)}).front();
        };
    }
    return parameters;
}

std::vector<Parameter> zero_point_parameters(std::span<const Argument> arguments) {
    std::vector<Parameter> parameters;
    for (const Argument argument : arguments) {
        // The ends of the type, and the neighbours of the 0 that a kernel may have a path for.
        const auto entries = [=](const Problem& problem) {
            return problem.tensors[argument].type == DataType::u8
                       ? common_entries(argument, {3, 128, 201, 255, 1})
                       : common_entries(argument, {5, -37, -128, 127, 1, -1});
        };
        parameters.push_back({argument_name(argument) + "_zero_point", entries, true});
    }
    return parameters;
}

void add_quantization(Draft& draft, Problem& problem, const QuantizationEntries& scales,
                      const QuantizationEntries& zero_points) {
    using enum Argument;
    if (scales.empty() && zero_points.empty()) return;
    if (problem.is_backward()) refuse("a backward pass takes no scales or zero points");
    PerArgument<Quantization> given;
    for (const auto& [argument, entry] : scales) {
        const Argument input = argument == dst ? dst_scales : src_scales;
        given[argument].scale =
            static_cast<float>(add_entry(draft, problem, entry, input).value_or(1));
    }
    for (const auto& [argument, entry] : zero_points) {
        const Argument input = argument == dst ? dst_zero_points : src_zero_points;
        given[argument].zero_point =
            static_cast<std::int32_t>(add_entry(draft, problem, entry, input).value_or(0));
        const bool shifts = entry.mask != 0 || entry.value != 0;
        if (shifts && !is_named_as_integer(problem.tensors[argument].type)) {
            draft.invalid = "only a tensor of integers can have a zero point";
        }
    }
    problem.set({.src_scale = given[src].scale,
                 .src1_scale = given[src1].scale,
                 .dst_scale = given[dst].scale,
                 .src_zero_point = given[src].zero_point,
                 .src1_zero_point = given[src1].zero_point,
                 .dst_zero_point = given[dst].zero_point});
}

}  // namespace benchrvv::cli

#include "driver/grammar/axes.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "driver/grammar/limits.hpp"

namespace benchrvv::cli {
namespace {

constexpr std::array<std::string_view, 7> direction_names{"FWD_D", "FWD_I", "BWD_D", "BWD_DW",
                                                          "FWD_B", "BWD_W", "BWD_WB"};

Spelled<Direction> parse_direction(std::string_view text) {
    using enum Direction;
    constexpr Direction weights = backward_with_weights;
    constexpr std::array directions{training, inference, backward, weights,
                                    training, weights,   weights};
    const std::size_t index = find_name(text, direction_names, "direction");
    return {directions.at(index), std::string(direction_names.at(index))};
}

bool is_clip(EltwiseAlgorithm algorithm) {
    return name_of(algorithm).starts_with("clip");
}

/// benchdnn's form is `THREADS[:CORE_TYPE[:THREADS_PER_CORE]]`.
Spelled<int> parse_context(std::string_view text) {
    const std::vector<std::string_view> fields = split(text, ':');
    if (std::ranges::count(std::span(fields).subspan(1), "auto") + 1 != std::ssize(fields)) {
        refuse("only the number of threads can be chosen; the other fields must be auto");
    }
    const bool is_automatic = fields.front() == "auto";
    return {is_automatic ? 0 : static_cast<int>(parse_integer(fields.front(), 1, most_threads)),
            std::string(fields.front())};
}

/// The sizes and strides of the blocks and dimensions that have more than one index, innermost
/// first, with neighbours of one dimension merged. Equal layouts have equal lists.
std::vector<std::array<std::int64_t, 3>> layout_steps(const Tensor& tensor) {
    std::vector<std::array<std::int64_t, 3>> steps;
    const auto add = [&](std::int64_t dimension, std::int64_t size, std::int64_t stride) {
        if (size == 1) return;
        if (!steps.empty() && steps.back()[0] == dimension &&
            steps.back()[1] * steps.back()[2] == stride) {
            steps.back()[1] *= size;
        } else {
            steps.push_back({dimension, size, stride});
        }
    };
    std::int64_t stride = 1;
    for (int index = tensor.block_count; index-- > 0;) {
        const Block& block = tensor.blocks.at(index);
        add(block.dimension, block.size, stride);
        stride *= block.size;
    }
    const std::vector<int> order = tensor.storage_order();
    std::for_each(order.rbegin(), order.rend(), [&](int dimension) {
        add(dimension, tensor.padded_size(dimension) / tensor.block_size(dimension),
            tensor.strides.at(dimension));
    });
    return steps;
}

}  // namespace

Spelled<DataType> parse_type(std::string_view text) {
    // The types from s16 on are for --custom, where the compiler names them.
    const Names names = Names(names_of<DataType>).first(static_cast<std::size_t>(DataType::s16));
    const auto type =
        static_cast<DataType>(find_name(without_prefix(text, "dnnl_"), names, "data type"));
    return {type, std::string(name_of(type))};
}

Spelled<std::string> parse_tag(std::string_view text) {
    const std::string tag(without_prefix(text, "dnnl_"));
    if (tag != "any") {
        const auto letters = std::ranges::find_if(tag, is_digit) - tag.begin();
        expand_tag(tag, static_cast<int>(std::min<std::ptrdiff_t>(letters, max_rank)));
    }
    return {tag, tag};
}

std::vector<std::string_view> parse_fields(std::string_view text, std::string_view form) {
    std::vector<std::string_view> fields = split(text, ':');
    if (std::ssize(fields) != std::ranges::count(form, ':') + 1) {
        refuse("{} does not have the form {}", quote(text), form);
    }
    return fields;
}

std::string short_algorithm_name(std::string_view text) {
    std::string lower = lower_case(text);
    if (lower == "eltwise_mult" || lower.ends_with("_ld")) return lower;  // LIBXSMM's names
    std::string name = lower;
    for (const std::string_view prefix : {"eltwise_", "binary_", "reduction_", "pooling_"}) {
        name = std::string(without_prefix(name, prefix));
    }
    constexpr std::string_view long_suffix = "_use_dst_for_bwd";
    if (name.ends_with(long_suffix)) name.replace(name.find(long_suffix), name.size(), "_dst");
    return name == "srelu" ? "soft_relu" : name;
}

Eltwise make_eltwise(EltwiseAlgorithm algorithm, std::optional<float> alpha,
                     std::optional<float> beta) {
    const auto [usual_alpha, usual_beta] = usual_parameters(algorithm);
    const Eltwise eltwise{algorithm, alpha.value_or(usual_alpha), beta.value_or(usual_beta)};
    if ((std::isinf(eltwise.alpha) || std::isinf(eltwise.beta)) && !is_clip(algorithm)) {
        refuse("only a clip takes an infinite alpha or beta");
    }
    return eltwise;
}

std::string_view invalid_parameters(const Eltwise& eltwise) {
    using enum EltwiseAlgorithm;
    if (is_clip(eltwise.algorithm) && eltwise.beta < eltwise.alpha) {
        return "a clip's beta is below its alpha";
    }
    if ((eltwise.algorithm == relu_dst || eltwise.algorithm == elu_dst) && eltwise.alpha < 0) {
        return "with a negative alpha, dst does not tell the sign of src";
    }
    return "";
}

TypedAxis<Direction> direction_axis(std::string help) {
    return make_axis({.name = "dir",
                      .placeholder = "DIR",
                      .help = std::move(help),
                      .default_text = "FWD_D",
                      .names = {direction_names.begin(), direction_names.begin() + 4},
                      .chooses_function = true},
                     parse_direction);
}

TypedAxis<DataType> type_axis(std::string name, std::string_view help) {
    std::vector<std::string_view> names;
    for (const DataType type : all_of<DataType>()) {
        if (is_supported(type)) names.push_back(name_of(type));
    }
    return make_axis({.name = std::move(name),
                      .placeholder = "TYPE",
                      .help = std::string(help),
                      .default_text = "f32",
                      .names = names,
                      .has_all = true},
                     parse_type);
}

TypedAxis<std::string> tag_axis(std::string name, std::string help, std::string default_text) {
    return make_axis({.name = std::move(name),
                      .placeholder = "TAG",
                      .help = std::move(help),
                      .default_text = std::move(default_text),
                      .names = {"abx", "axb", "nchw", "nhwc", "aBx8b", "aBx16b"},
                      .holds_tags = true},
                     parse_tag);
}

TypedAxis<std::vector<Shape>> strides_axis(std::string_view form) {
    const auto parse = [form](std::string_view text) {
        Spelled<std::vector<Shape>> strides;
        strides.value.resize(split(form, ':').size());
        if (text.empty()) return strides;
        std::ranges::transform(
            parse_fields(text, form), strides.value.begin(),
            [](std::string_view field) { return field.empty() ? Shape() : parse_shape(field); });
        if (text.find_first_not_of(':') != std::string_view::npos) strides.text = text;
        return strides;
    };
    return make_axis({.name = "strides",
                      .placeholder = std::string(form),
                      .help = "Strides in elements, as in 20x1; an empty field keeps the tag"},
                     parse);
}

TypedAxis<std::int64_t> minibatch_axis() {
    return make_axis(
        {.name = "mb",
         .placeholder = "N",
         .help = "Unless 0, replaces the first dimension",
         .default_text = "0",
         .place = Place::nowhere},
        [](std::string_view text) { return Spelled{parse_integer(text), std::string(text)}; });
}

TypedAxis<bool> in_place_axis(std::string help) {
    return make_axis({.name = "inplace",
                      .help = std::move(help) + "; also =true,false",
                      .default_text = "false",
                      .names = {"true", "false"}},
                     [](std::string_view text) {
                         const bool value = parse_boolean(text);
                         return Spelled<bool>{value, value ? "true" : "false"};
                     });
}

TypedAxis<bool> inert_axis(std::string name, std::vector<std::string_view> names, Place place) {
    return make_axis({.name = std::move(name),
                      .placeholder = "VALUE",
                      .default_text = std::string(names.front()),
                      .place = place,
                      .obscure = true},
                     [names](std::string_view text) {
                         return Spelled{true, std::string(names[find_name(text, names, "value")])};
                     });
}

Key<int> add_thread_count(Family& family) {
    const auto context_axis = [](const char* name, bool obscure) {
        return make_axis({.name = name,
                          .placeholder = "N",
                          .help = "Threads in the kernel; auto is the run's --threads",
                          .default_text = "auto",
                          .place = Place::attribute,
                          .obscure = obscure},
                         parse_context);
    };
    family.add(context_axis("ctx-init", true));
    return family.add(
        swept_as(parameter("threads", {"2", "3", "4"}), context_axis("ctx-exe", false)));
}

Shape parse_shape_with_minibatch(std::string& descriptor, std::int64_t minibatch) {
    Shape shape = parse_shape(descriptor);
    if (minibatch != 0) {
        shape.front() = minibatch;
        descriptor = to_text(shape);
    }
    return shape;
}

Tensor make_source(DataType type, const Shape& shape, const std::string& tag,
                   const Shape& strides) {
    if (tag == "any") refuse("the tag 'any' copies the layout of src, so src itself needs another");
    if (strides.empty()) return make_tensor(type, shape, tag);
    if (tag != "abx") refuse("a tensor takes either strides or a tag, here '{}', not both", tag);
    return make_strided_tensor(type, shape, strides);
}

bool have_same_layout(const Tensor& left, const Tensor& right) {
    return left.shape() == right.shape() &&
           (left.elements() == 0 || layout_steps(left) == layout_steps(right));
}

std::string_view why_not_in_place(const Problem& problem) {
    const Tensor& input = problem.tensors[problem.main_input()];
    const Tensor& output = problem.tensors[problem.main_output()];
    if (!problem.in_place) return "";
    if (problem.reads(problem.main_output())) {
        return "in place, a sum post-op has no old dst to add";
    }
    if (input.type != output.type) return "in place, src and dst need one data type";
    return input == output ? "" : "in place, src and dst need one layout";
}

}  // namespace benchrvv::cli

#include "driver/grammar/inline_values.hpp"

#include <algorithm>
#include <cmath>

namespace benchrvv::cli {
namespace {

/// A file is left to `Files`, which reads it once.
Spelled<Array> parse_values(std::string_view text) {
    if (text.empty() || text.starts_with('@')) return {{}, std::string(text)};
    std::vector<double> values;
    std::vector<std::string> spellings;
    for (const std::string_view element : split(text, ',')) {
        values.push_back(parse_double(element));
        spellings.push_back(to_text(values.back()));
    }
    return {{.values = std::make_shared<const std::vector<double>>(std::move(values))},
            join(spellings, ",")};
}

Shape squeezed(Shape shape) {
    std::erase(shape, 1);
    return shape;
}

}  // namespace

void require_fit(const Array& array, const Tensor& tensor, std::string_view option) {
    if (tensor.elements() > 0 && std::ssize(*array.values) > tensor.elements()) {
        refuse("--{} has {} values, but its tensor has only {} elements", option,
               array.values->size(), tensor.elements());
    }
    // A flat list suits any shape, and a smaller array repeats along the outer dimensions.
    const Shape given = squeezed(array.shape);
    const Shape wanted = squeezed(tensor.shape());
    if (given.size() > 1 && wanted.size() > 1 &&
        std::mismatch(given.rbegin(), given.rend(), wanted.rbegin(), wanted.rend()).first !=
            given.rend()) {
        refuse("the array of --{} has the shape {}, but its tensor has {}", option,
               to_text(array.shape), to_text(tensor.shape()));
    }
    if (!is_integer(tensor.type)) return;
    const double count = std::exp2(8 * size_of(tensor.type));
    const double low = name_of(tensor.type).starts_with('u') ? 0 : -count / 2;
    for (const double value : *array.values) {
        if (value != std::trunc(value) || value < low || value >= low + count) {
            refuse("--{} has the value {}, but {} holds whole numbers from {} to {}", option, value,
                   name_of(tensor.type), low, low + count - 1);
        }
    }
}

InlineValues named_values(std::string_view option, std::string_view text, Files& files) {
    const bool from_file = text.starts_with('@');
    return {.values = from_file ? files.array(std::string(text.substr(1))).values
                                : parse_values(text).value.values,
            .from_file = from_file,
            .name = std::string(without_prefix(option, values_prefix))};
}

void add_inline_values(Family& family,
                       std::initializer_list<std::pair<Argument, std::string>> inputs) {
    for (const auto& [argument, help] : inputs) {
        std::string name = argument_name(argument);
        std::ranges::replace(name, '_', '-');
        family.add(make_axis({.name = name,
                              .placeholder = "VALUES",
                              .help = help,
                              .place = Place::values,
                              .argument = argument},
                             parse_values));
    }
}

std::optional<InlineValues> inline_values_for(const Family& family, const Problem& problem,
                                              const Axis& axis, const Choice& choice,
                                              Files& files) {
    // In place, the old output is the input.
    if (!axis.argument || (problem.in_place && axis.argument == problem.main_output()))
        return std::nullopt;
    const Tensor* const tensor = family.tensor_for_values(problem, *axis.argument);
    if (tensor == nullptr) return std::nullopt;
    const bool from_file = choice.text.starts_with('@');
    const Array& array =
        from_file ? files.array(choice.text.substr(1)) : std::any_cast<const Array&>(choice.value);
    require_fit(array, *tensor, axis.name);
    return InlineValues{*axis.argument, array.values, from_file};
}

}  // namespace benchrvv::cli

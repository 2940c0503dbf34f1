// The options and the small grammars that several families have.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/grammar/family.hpp"

namespace benchrvv::cli {

Spelled<DataType> parse_type(std::string_view text);
/// Checks what can be checked without a rank. `any` passes.
Spelled<std::string> parse_tag(std::string_view text);
/// The fields between colons, of which there must be as many as `form` has.
std::vector<std::string_view> parse_fields(std::string_view text, std::string_view form);

/// The algorithm's name without the decoration of benchdnn's long forms.
std::string short_algorithm_name(std::string_view text);
/// Gives an alpha or a beta that is absent the algorithm's usual value.
Eltwise make_eltwise(EltwiseAlgorithm algorithm, std::optional<float> alpha = {},
                     std::optional<float> beta = {});
/// Why benchdnn calls these parameters invalid; empty if it does not.
std::string_view invalid_parameters(const Eltwise& eltwise);

/// `--alg`, whose values are the enumerators that `names` names.
template <class Enum>
TypedAxis<Enum> algorithm_axis(Names names, const char* default_text, bool always_printed) {
    return make_axis({.name = "alg",
                      .placeholder = "NAME",
                      .help = "The algorithm",
                      .default_text = default_text,
                      .names = {names.begin(), names.end()},
                      .has_all = true,
                      .always_printed = always_printed,
                      .chooses_function = true},
                     [names](std::string_view text) {
                         const auto index =
                             find_name(short_algorithm_name(text), names, "algorithm");
                         return Spelled{static_cast<Enum>(index), std::string(names[index])};
                     });
}

TypedAxis<Direction> direction_axis(std::string help);
TypedAxis<DataType> type_axis(std::string name, std::string_view help);
TypedAxis<std::string> tag_axis(std::string name, std::string help, std::string default_text);
/// One list of strides for each field of `form`; an empty one leaves the tensor to its tag.
TypedAxis<std::vector<Shape>> strides_axis(std::string_view form);
TypedAxis<std::int64_t> minibatch_axis();
TypedAxis<bool> in_place_axis(std::string help);
/// One of benchdnn's options that changes nothing here. It still multiplies the cases.
/// The first name is the default.
TypedAxis<bool> inert_axis(std::string name, std::vector<std::string_view> names, Place place);

/// Declares benchdnn's `--ctx-init`, which is inert, and `--ctx-exe`. Its value is for
/// `Problem::threads`, where 0 leaves the count to `--threads`.
Key<int> add_thread_count(Family& family);

/// The shape in a descriptor. Unless `minibatch` is 0, it replaces the first size in both.
Shape parse_shape_with_minibatch(std::string& descriptor, std::int64_t minibatch);

/// A source tensor, laid out by its strides if it has any, and otherwise by its tag.
Tensor make_source(DataType type, const Shape& shape, const std::string& tag,
                   const Shape& strides = {});

/// Whether each element has the same offset in both, and the padding is the same.
bool have_same_layout(const Tensor& left, const Tensor& right);

/// Why benchdnn calls it invalid to do this problem in place; empty if it does not, or if the
/// problem is not in place.
std::string_view why_not_in_place(const Problem& problem);

}  // namespace benchrvv::cli

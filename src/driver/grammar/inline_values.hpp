#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "driver/case.hpp"
#include "driver/grammar/family.hpp"
#include "driver/grammar/files.hpp"

namespace benchrvv::cli {

/// Declares `--src`, `--diff-dst` and so on, each with its line of help.
void add_inline_values(Family& family,
                       std::initializer_list<std::pair<Argument, std::string>> inputs);

/// The values of one of those options, if the problem reads that tensor. Throws
/// std::invalid_argument if the tensor cannot hold them.
std::optional<InlineValues> inline_values_for(const Family& family, const Problem& problem,
                                              const Axis& axis, const Choice& choice, Files& files);

/// Throws std::invalid_argument if the tensor cannot hold the values.
void require_fit(const Array& array, const Tensor& tensor, std::string_view option);

/// An input of `--custom` that has the name of an option gets its values with this before the name.
inline constexpr std::string_view values_prefix = "values-";

/// Those of `--NAME=TEXT`, for an input of `--custom`.
InlineValues named_values(std::string_view option, std::string_view text, Files& files);

}  // namespace benchrvv::cli

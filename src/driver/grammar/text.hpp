// Numbers, names and lists as text. A parser throws std::invalid_argument with the cause, and
// the caller adds where the text came from.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <benchrvv/tensor.hpp>

namespace benchrvv::cli {

using Names = std::span<const std::string_view>;

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
    throw std::invalid_argument(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

/// Text for a message: in quotes, cut short if it is long, and with control characters spelled out.
std::string quote(std::string_view text);

std::string lower_case(std::string_view text);
bool is_digit(char character);
bool has_digit(std::string_view text);
/// Whether it could be the name of a variable in C.
bool is_identifier(std::string_view text);
/// Keeps empty fields, so there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);
std::string join(Names parts, std::string_view separator);
std::string_view without_prefix(std::string_view text, std::string_view prefix);

/// Takes plain decimal digits only, so that `010` is never read as 8 or as 10.
std::int64_t parse_integer(std::string_view text, std::int64_t low = 0,
                           std::int64_t high = std::numeric_limits<std::int64_t>::max());
std::uint64_t parse_unsigned(std::string_view text);
/// Takes `nan`, `inf` and hexadecimal too.
double parse_double(std::string_view text);
/// Takes `inf`, but not `nan`.
float parse_float(std::string_view text);
float parse_finite_float(std::string_view text);
bool parse_boolean(std::string_view text);
/// `2x3x4`
Shape parse_shape(std::string_view text);

/// The shortest text that reads back as the same value.
std::string to_text(float value);
std::string to_text(double value);
std::string to_text(const Shape& shape);

/// "; did you mean 'NAME'?" if one of the names is close to `text`, and otherwise nothing.
std::string suggestion(std::string_view text, Names names);

/// The position of `text` among `names`, in any letter case. `kind` says what a name is.
std::size_t find_name(std::string_view text, Names names, std::string_view kind);

}  // namespace benchrvv::cli

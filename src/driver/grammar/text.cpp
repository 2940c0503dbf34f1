#include "driver/grammar/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/grammar/synonyms.hpp"

namespace benchrvv::cli {
namespace {

constexpr std::size_t longest_quote = 120;

char lower(char character) {
    return static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
}

template <class Integer>
Integer parse_plain(std::string_view text, Integer low, Integer high) {
    const std::string_view digits = without_prefix(text, "-");
    if (digits.empty() || !std::ranges::all_of(digits, is_digit) ||
        (digits.size() > 1 && digits.front() == '0')) {
        refuse("{} is not a whole number in plain digits", quote(text));
    }
    Integer value = 0;
    const std::errc error = std::from_chars(text.data(), text.data() + text.size(), value).ec;
    if (text.starts_with('-') && low >= 0) refuse("{} cannot be negative", quote(text));
    if (error != std::errc()) refuse("{} overflows 64 bits", quote(text));
    if (value < low) refuse("{} is less than {}", value, low);
    if (value > high) refuse("{} is more than the limit of {}", value, high);
    return value;
}

template <class Real>
Real parse_real(std::string_view text, Real (*convert)(const char*, char**)) {
    const std::string terminated(text);
    char* end = nullptr;
    errno = 0;
    const Real value = convert(terminated.c_str(), &end);
    if (text.empty() || end != terminated.c_str() + terminated.size()) {
        refuse("{} is not a number", quote(text));
    }
    if (errno == ERANGE && (std::isinf(value) || value == 0)) {
        refuse("{} is out of range for a {}-bit float", quote(text), 8 * sizeof(Real));
    }
    return value;
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : left) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replace = diagonal + (lower(letter) != lower(right[column - 1]));
            diagonal = row[column];
            row[column] = std::min({replace, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string quote(std::string_view text) {
    std::size_t length = std::min(text.size(), longest_quote);
    // Cut between the characters of UTF-8, not inside one.
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
    std::string result = "'";
    for (const char character : text.substr(0, length)) {
        const auto byte = static_cast<unsigned char>(character);
        result += std::iscntrl(byte) != 0 ? fmt::format("\\x{:02x}", byte) : std::string{character};
    }
    return result + (length < text.size() ? "...'" : "'");
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool is_identifier(std::string_view text) {
    const auto fits = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_';
    };
    return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, fits);
}

bool has_digit(std::string_view text) {
    return std::ranges::any_of(text, is_digit);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> fields;
    fields.reserve(std::ranges::count(text, separator) + 1);
    for (std::size_t end = 0; end != std::string_view::npos;) {
        end = text.find(separator);
        fields.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    return fields;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::string join(Names parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::string_view without_prefix(std::string_view text, std::string_view prefix) {
    return text.starts_with(prefix) ? text.substr(prefix.size()) : text;
}

std::int64_t parse_integer(std::string_view text, std::int64_t low, std::int64_t high) {
    return parse_plain(text, low, high);
}

std::uint64_t parse_unsigned(std::string_view text) {
    return parse_plain<std::uint64_t>(text, 0, std::numeric_limits<std::uint64_t>::max());
}

double parse_double(std::string_view text) {
    return parse_real<double>(text, std::strtod);
}

float parse_float(std::string_view text) {
    const auto value = parse_real<float>(text, std::strtof);
    if (std::isnan(value)) refuse("{} is not a number", quote(text));
    return value;
}

float parse_finite_float(std::string_view text) {
    const float value = parse_float(text);
    if (std::isinf(value)) refuse("{} is not finite", quote(text));
    return value;
}

bool parse_boolean(std::string_view text) {
    constexpr std::array<std::string_view, 4> names{"false", "true", "0", "1"};
    return find_name(text, names, "boolean") % 2 == 1;
}

Shape parse_shape(std::string_view text) {
    const std::vector<std::string_view> fields = split(text, 'x');
    Shape shape(fields.size());
    try {
        std::ranges::transform(fields, shape.begin(),
                               [](std::string_view field) { return parse_integer(field); });
    } catch (const std::invalid_argument& error) {
        refuse("malformed shape {}: {}; a shape is written like 2x16x7x7", quote(text),
               error.what());
    }
    return shape;
}

std::string to_text(float value) {
    return fmt::to_string(value);
}

std::string to_text(double value) {
    return fmt::to_string(value);
}

std::string to_text(const Shape& shape) {
    return fmt::to_string(fmt::join(shape, "x"));
}

std::string suggestion(std::string_view text, Names names) {
    if (names.empty() || text.size() > longest_quote) return "";
    const auto hint = [](std::string_view name, std::string_view proviso = "") {
        return fmt::format("; did you mean '{}'{}?", name, proviso);
    };
    if (const auto relative = relative_among(names, text))
        return hint(relative->name, relative->proviso);
    const auto distance = [&](std::string_view name) { return edit_distance(text, name); };
    const std::string_view nearest = std::ranges::min(names, {}, distance);
    const std::size_t letters = without_prefix(text, "--").size();
    if (letters == 0 || distance(nearest) > (letters + 1) / 2) return "";
    return hint(nearest);
}

std::size_t find_name(std::string_view text, Names names, std::string_view kind) {
    const auto found = std::ranges::find_if(names, [&](std::string_view name) {
        return std::ranges::equal(name, text, {}, lower, lower);
    });
    if (found != names.end()) return found - names.begin();
    if (const auto ours = synonym_among(names, text)) return find_name(*ours, names, kind);
    const std::string hint = suggestion(text, names);
    refuse("unknown {} {}{}", kind, quote(text),
           hint.empty() ? "; choose from " + join(names, ", ") : hint);
}

}  // namespace benchrvv::cli

#include "driver/results/record/values.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace benchrvv::results {

std::string field(const Fields& fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &Fields::value_type::first);
    return found == fields.end() ? std::string() : found->second;
}

double rounded(double value) {
    return std::round(value * 1e3) / 1e3;
}

double shortest(double value) {
    const auto narrow = static_cast<float>(value);
    if (!std::isfinite(value) || narrow != value || value == std::trunc(value)) return value;
    return std::stod(fmt::format("{}", narrow));
}

Json json_number(double value) {
    if (std::isnan(value)) return "nan";
    if (std::isinf(value)) return value > 0 ? "inf" : "-inf";
    const bool whole = value == std::trunc(value) && std::abs(value) < 0x1p53;
    const bool negative_zero = value == 0 && std::signbit(value);
    return whole && !negative_zero ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

double number_of(const Json& value) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (value.is_string()) {
        if (value == "nan") return std::numeric_limits<double>::quiet_NaN();
        if (value == "inf") return infinity;
        if (value == "-inf") return -infinity;
    }
    return value.get<double>();
}

std::string text_of(const Json& value) {
    if (value.is_string()) return value.get<std::string>();
    if (value.is_number_float()) return fmt::format("{}", value.get<double>());
    return to_line(value);
}

std::string to_line(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_string(std::string_view text) {
    return to_line(Json(text));
}

std::string valid_utf8(std::string_view text) {
    const bool ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    return ascii ? std::string(text) : Json::parse(json_string(text)).get<std::string>();
}

}  // namespace benchrvv::results

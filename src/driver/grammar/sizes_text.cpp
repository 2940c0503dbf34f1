#include "driver/grammar/sizes_text.hpp"

#include <fmt/ranges.h>

#include "driver/grammar/text.hpp"
#include "driver/shell.hpp"

namespace benchrvv::cli {
namespace {

/// It keeps the product of two sizes in range.
constexpr std::int64_t largest_size = std::numeric_limits<std::int32_t>::max();

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(shell_blanks), text.size()));
    return text.substr(0, text.find_last_not_of(shell_blanks) + 1);
}

std::int64_t parse_size(std::string_view text, std::int64_t low = 0) {
    return parse_integer(without_blanks(text), low, largest_size);
}

/// Reads `[LOW]:[HIGH]`, `/STEP` or both.
void parse_range_into(SizeLimit& limit, std::string_view text) {
    const std::vector<std::string_view> parts = split(text, '/');
    const std::vector<std::string_view> ends = split(without_blanks(parts[0]), ':');
    if (parts.size() > 2 || ends.size() > 2 || (ends.size() == 1 && !ends[0].empty()))
        refuse("{} is not a range such as 1:4096, /32 or 32:4096/32", quote(text));
    if (parts.size() == 2) limit.step = parse_size(parts[1], 1);
    if (!ends.front().empty()) limit.low = parse_size(ends.front());
    if (!ends.back().empty()) limit.high = parse_size(ends.back());
    if (limit.high / limit.step * limit.step < limit.low.value_or(1))
        refuse("{} leaves {} no value", quote(text), limit.name);
}

SizeLimit parse_limit(std::string_view text) {
    const std::size_t equals = text.find('=');
    SizeLimit limit{std::string(without_blanks(text.substr(0, equals)))};
    if (!is_identifier(limit.name)) {
        refuse("{} does not start with the name of a size; write them like 'n=/32; k=1:8'",
               quote(without_blanks(text)));
    }
    if (equals == std::string_view::npos) return limit;
    const std::string_view values = without_blanks(text.substr(equals + 1));
    if (values.find('=') != std::string_view::npos) refuse("put a ';' between two sizes");
    if (values.find_first_of(":/") != std::string_view::npos) {
        parse_range_into(limit, values);
        return limit;
    }
    for (const std::string_view value : split(values, ',')) limit.list.push_back(parse_size(value));
    std::ranges::sort(limit.list);
    return limit;
}

std::string text_of(const SizeLimit& limit) {
    std::string values = fmt::to_string(fmt::join(limit.list, ","));
    const bool has_high = limit.high != SizeLimit::unbounded;
    if (limit.low) values += std::to_string(*limit.low);
    if (limit.low || has_high) values += ':';
    if (has_high) values += std::to_string(limit.high);
    if (limit.step > 1) values += fmt::format("/{}", limit.step);
    return values.empty() ? limit.name : limit.name + '=' + values;
}

}  // namespace

SizeLimits parse_sizes_option(std::string_view text) {
    SizeLimits limits;
    for (const std::string_view entry : split(text, ';')) {
        if (without_blanks(entry).empty()) continue;
        SizeLimit limit = parse_limit(entry);
        if (std::ranges::count(limits, limit.name, &SizeLimit::name) > 0)
            refuse("it names {} twice", limit.name);
        limits.push_back(std::move(limit));
    }
    return limits;
}

std::string to_text(const SizeLimits& limits) {
    std::vector<std::string> texts;
    std::ranges::transform(limits, std::back_inserter(texts), text_of);
    return join(texts, "; ");
}

}  // namespace benchrvv::cli

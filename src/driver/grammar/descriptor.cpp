#include "driver/grammar/descriptor.hpp"

#include <algorithm>

namespace benchrvv::cli {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view range_mark = "..";

/// Doubles from `first`, and ends with `last` even if that is not a whole step.
std::vector<std::int64_t> sizes_between(std::string_view first, std::string_view last) {
    if (first.empty() || last.empty()) refuse("a range of sizes is written like 1024..65536");
    std::vector sizes{parse_integer(first, 1)};
    const std::int64_t end = parse_integer(last);
    if (end < sizes.front()) refuse("the range ends before it starts");
    while (sizes.back() < end) sizes.push_back(sizes.back() > end / 2 ? end : 2 * sizes.back());
    return sizes;
}

std::vector<std::string> expand_ranges(std::string_view text) {
    std::vector<std::string> bodies;
    for (std::size_t mark = 0; (mark = text.find(range_mark)) != std::string_view::npos;) {
        const std::size_t start = text.substr(0, mark).find_last_not_of(decimal_digits) + 1;
        const std::string_view rest = text.substr(mark + range_mark.size());
        const std::string_view last = rest.substr(0, rest.find_first_not_of(decimal_digits));
        const std::vector sizes = sizes_between(text.substr(start, mark - start), last);
        if (!bodies.empty() && bodies.size() != sizes.size()) {
            refuse("ranges double together, but these have {} and {} sizes", bodies.size(),
                   sizes.size());
        }
        bodies.resize(sizes.size());
        for (std::size_t step = 0; step < sizes.size(); ++step) {
            bodies[step].append(text.substr(0, start)).append(std::to_string(sizes[step]));
        }
        text = rest.substr(last.size());
    }
    if (bodies.empty()) bodies.emplace_back();
    for (std::string& body : bodies) body += text;
    return bodies;
}

}  // namespace

Descriptor parse_descriptor(std::string_view text) {
    // The name follows a size, so that a stray word is reported whole.
    const std::size_t mark = text.find('n', text.find_first_of(decimal_digits));
    if (mark == std::string_view::npos) return {.bodies = expand_ranges(text)};
    std::string_view body = text.substr(0, mark);
    if (body.ends_with('_')) body.remove_suffix(1);
    return {.bodies = expand_ranges(body), .name = std::string(text.substr(mark + 1))};
}

std::int64_t KeyedNumber::integer(std::int64_t low, std::int64_t high) const {
    std::string_view plain = without_prefix(number, "+");
    while (plain.size() > 1 && plain.front() == '0') plain.remove_prefix(1);
    return parse_integer(plain, low, high);
}

std::vector<KeyedNumber> split_at_keys(std::string_view text, bool has_fractions) {
    const std::string_view starts_number = has_fractions ? "0123456789+-." : "0123456789+-";
    const std::string_view in_number = has_fractions ? "0123456789+-.eE" : starts_number;
    std::vector<KeyedNumber> parts;
    while (!text.empty()) {
        const std::string_view key = text.substr(0, text.find_first_of(starts_number));
        text.remove_prefix(key.size());
        std::string_view number = text.substr(0, text.find_first_not_of(in_number));
        if (number.ends_with('e')) number.remove_suffix(1);  // It begins the next key.
        text = without_prefix(text.substr(number.size()), "_");
        parts.push_back({key, number});
    }
    return parts;
}

}  // namespace benchrvv::cli

#include "driver/grammar/contract_text.hpp"

#include <array>
#include <cmath>

#include "driver/grammar/axes.hpp"
#include "driver/grammar/post_ops.hpp"

namespace benchrvv::cli {
namespace {

constexpr std::array<std::string_view, 6> bound_names{"ulp", "abs",      "rel",
                                                      "lsb", "specials", "ties"};
constexpr std::array bounds{&Acceptance::ulp, &Acceptance::absolute, &Acceptance::relative,
                            &Acceptance::steps};

}  // namespace

Acceptance parse_acceptance(std::string_view text) {
    Acceptance acceptance;
    for (const std::string_view entry : split_entries(text)) {
        if (entry.find(',') != std::string_view::npos)
            refuse("join the bounds with +, as in ulp:8+abs:1e-6");
        const std::vector<std::string_view> fields = parse_fields(entry, "KIND:VALUE");
        const std::size_t kind = find_name(fields[0], bound_names, "kind of bound");
        if (bound_names.at(kind) == "specials") {
            const std::string waived = lower_case(fields[1]);
            if (waived != "any" && waived != "nan") refuse("specials takes any or nan");
            acceptance.specials =
                std::max(acceptance.specials, waived == "any" ? Specials::any : Specials::nan);
            continue;
        }
        if (bound_names.at(kind) == "ties") {
            if (lower_case(fields[1]) != "any") refuse("the only value of ties is any");
            acceptance.any_ties = true;
            continue;
        }
        const double value = parse_double(fields[1]);
        if (!std::isfinite(value) || std::signbit(value))
            refuse("a bound must be finite, and not negative");
        if (bounds.at(kind) == &Acceptance::steps && value != std::trunc(value))
            refuse("lsb takes a whole number");
        if (std::exchange(acceptance.*bounds.at(kind), value))
            refuse("{} is given twice", bound_names.at(kind));
    }
    return acceptance;
}

std::string to_text(const Acceptance& acceptance) {
    std::vector<std::string> entries;
    for (std::size_t kind = 0; kind < bounds.size(); ++kind) {
        if (const std::optional<double>& bound = acceptance.*bounds.at(kind)) {
            entries.push_back(fmt::format("{}:{}", bound_names.at(kind), *bound));
        }
    }
    if (acceptance.specials == Specials::nan) entries.emplace_back("specials:nan");
    if (acceptance.specials == Specials::any) entries.emplace_back("specials:any");
    if (acceptance.any_ties) entries.emplace_back("ties:any");
    return join(entries, "+");
}

std::optional<InputRange> parse_range(std::string_view text) {
    if (text.empty()) return std::nullopt;
    const std::vector<std::string_view> ends = parse_fields(text, "LOW:HIGH");
    const InputRange range{parse_double(ends[0]), parse_double(ends[1])};
    if (!(range.low <= range.high)) refuse("LOW must not be above HIGH");
    return range;
}

std::vector<std::pair<std::string, std::string>> options_of(const UserContract& contract) {
    std::vector<std::pair<std::string, std::string>> options;
    if (contract.acceptance != Acceptance())
        options.emplace_back("accept", to_text(contract.acceptance));
    if (const auto& range = contract.range)
        options.emplace_back("range", fmt::format("{}:{}", range->low, range->high));
    return options;
}

}  // namespace benchrvv::cli

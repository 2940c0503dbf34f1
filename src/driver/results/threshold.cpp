#include "driver/results/threshold.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "driver/error.hpp"

namespace benchrvv::results {

double threshold_of(std::string text) {
    constexpr double largest = 1000;
    if (text.ends_with('%')) text.pop_back();
    double percent = 0;
    if (!CLI::detail::lexical_cast(text, percent) || !(percent >= 0 && percent <= largest)) {
        throw InputError(
            fmt::format("--threshold={} is not a percentage from 0 to {}", text, largest));
    }
    return percent / 100;
}

}  // namespace benchrvv::results

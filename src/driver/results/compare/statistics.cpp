#include "driver/results/compare/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace benchrvv::results {
namespace {

/// `wins` is the statistic U. This is its normal approximation, which errs on the side of caution
/// in the far tail, and more so with ties.
double chance_of(double wins, std::size_t high_count, std::size_t low_count) {
    const auto pairs = static_cast<double>(high_count * low_count);
    const double variance = pairs * static_cast<double>(high_count + low_count + 1) / 12;
    return std::erfc((wins - pairs / 2 - 0.5) / std::sqrt(2 * variance)) / 2;
}

}  // namespace

double quantile(Samples samples, double fraction) {
    std::ranges::sort(samples);
    const double position = fraction * static_cast<double>(samples.size() - 1);
    return std::lerp(samples[static_cast<std::size_t>(position)],
                     samples[static_cast<std::size_t>(std::ceil(position))],
                     position - std::floor(position));
}

double rank_test(const Samples& high, const Samples& low) {
    Samples sorted = low;
    std::ranges::sort(sorted);
    double wins = 0;
    for (const double sample : high) {
        const auto ties = std::ranges::equal_range(sorted, sample);
        wins += static_cast<double>(ties.begin() - sorted.begin()) +
                static_cast<double>(ties.size()) / 2;
    }
    return chance_of(wins, high.size(), low.size());
}

double least_chance(std::size_t high_count, std::size_t low_count) {
    return chance_of(static_cast<double>(high_count * low_count), high_count, low_count);
}

double sign_test(std::int64_t wins, std::int64_t tosses) {
    // The binomial terms, in logarithms, since 2^-tosses soon underflows.
    double log_term = -static_cast<double>(tosses) * std::log(2.0);
    double chance = 0;
    for (std::int64_t heads = tosses; heads >= wins; --heads) {
        chance += std::exp(log_term);
        log_term += std::log(static_cast<double>(heads) / static_cast<double>(tosses - heads + 1));
    }
    return chance;
}

}  // namespace benchrvv::results

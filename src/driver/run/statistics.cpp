#include "driver/run/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "driver/results/compare/statistics.hpp"

namespace benchrvv {
namespace {

using results::quantile;

/// How many samples can go from each end, leaving at most 2.5% that the median lies beyond either.
std::size_t samples_outside_interval(std::size_t count) {
    const auto total = static_cast<double>(count);
    // The binomial terms, in logarithms, since 2^-count soon underflows.
    double log_term = -total * std::log(2.0);
    double tail = std::exp(log_term);
    for (std::size_t outside = 0;; ++outside) {
        const auto next = static_cast<double>(outside + 1);
        log_term += std::log((total - next + 1) / next);
        tail += std::exp(log_term);
        if (tail > 0.025) return outside;
    }
}

}  // namespace

Statistics summarize(std::vector<double> samples) {
    std::ranges::sort(samples);
    const double median = quantile(samples, 0.5);
    const std::size_t outside = samples_outside_interval(samples.size());
    return {
        .minimum = samples.front(),
        .median = median,
        .mean = std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size()),
        .maximum = samples.back(),
        .spread = median > 0 ? (quantile(samples, 0.75) - quantile(samples, 0.25)) / median : 0,
        .median_low = samples[outside],
        .median_high = samples[samples.size() - 1 - outside],
    };
}

}  // namespace benchrvv

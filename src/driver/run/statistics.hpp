#pragma once

#include <vector>

namespace benchrvv {

struct Statistics {
    double minimum = 0;
    double median = 0;
    double mean = 0;
    double maximum = 0;
    /// The distance between the quartiles, as a share of the median.
    double spread = 0;
    /// The median's 95% confidence interval, from order statistics: it assumes no distribution.
    /// Fewer than 6 samples cannot reach 95%, and give their whole range.
    double median_low = 0;
    double median_high = 0;
};

/// There must be at least one sample.
Statistics summarize(std::vector<double> samples);

}  // namespace benchrvv

// The make-up of the values that share a mean and a variance, and the parameters that go with them.
#pragma once

#include <cstdint>
#include <optional>

#include <benchrvv/problem.hpp>

#include "driver/data/random.hpp"
#include "reference/norm/norm.hpp"

namespace benchrvv {

enum class PopulationKind : std::uint8_t {
    ordinary,
    far_from_zero,  ///< a mean that cancels in E[x^2] - mean^2
    like_epsilon,   ///< a variance so near eps that eps decides the result
    constant,
    narrow,
    wide,  ///< with squares beyond f16
    with_nan,
    /// Ordinary, but with a result that has the sign of x - mean.
    upright,
    /// Whole numbers around a mean of exactly 0. Every sum is exact in any order, so one lost term
    /// shows at any length.
    whole_and_near,
    /// The same, around a whole mean that is large.
    whole_and_far,
};

/// How many kinds hunting data takes in turn, from the first on.
int hunted_population_kinds(const Problem& problem, const reference::Norm& norm);

struct Factors {
    double scale = 1;
    double shift = 0;
};

struct Population {
    /// The values are centre + spread * noise, where the noise has a deviation near 1.
    double centre = 0;
    double spread = 1;
    /// The value of one element that is unlike the others.
    std::optional<double> outlier;
    /// The size of diff_dst.
    double gradient = 1;

    /// Given statistics are near the true ones, but a kernel that computes its own is found out.
    double mean = 0;
    double variance = 1;
    /// Used only where a population has them to itself.
    Factors factors;
};

class PopulationMaker {
public:
    /// With `saturates`, some integer inputs reach the ends of their type.
    PopulationMaker(const Problem& problem, const reference::Norm& norm, bool saturates,
                    Random& random);

    Population draw(PopulationKind kind);
    Factors draw_factors(PopulationKind kind);

    /// How large scales and addends must be for the output to use the range of its type.
    [[nodiscard]] double result_size() const { return result_size_; }

private:
    Population float_values(PopulationKind kind);
    Population integer_values(PopulationKind kind);
    Population whole_values(PopulationKind kind);
    void match_epsilon(Population& population);

    const Problem& problem_;
    const reference::Norm& norm_;
    DataType type_;
    double result_size_;
    bool saturates_;
    Random& random_;
};

}  // namespace benchrvv

// Chooses values for a set of dials. It knows nothing of what they mean.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "driver/grammar/outline.hpp"
#include "driver/sweep/lengths.hpp"

namespace benchrvv::sweep {

using cli::Point;

/// What may be done with one dial.
struct Freedom {
    enum class Kind : std::uint8_t {
        /// It gets every kind of length in turn.
        length,
        /// It takes each of its levels. Those that are sizes also follow the kernel's thresholds.
        small_size,
        choice,
    };

    Kind kind = Kind::length;
    /// The neutral one comes first. A dial that stands still has only one.
    std::vector<std::int64_t> levels;
    SizeLimit limit;
};

struct Space {
    std::vector<Freedom> dials;
    /// See `Outline::habits`. They may leave out the last dials.
    std::vector<Point> habits;
    Effort effort = Effort::full;
    /// Numbers at which the kernel may change its ways.
    std::vector<std::int64_t> thresholds;
};

/// Offers points to `take`, each once, which says whether it can make a case of it.
///
/// Each length gets all its values in turn while the others stay small. Then every two dials meet
/// in every pair of kinds of value that they have not met in yet. The points for the thresholds
/// come last, so the others do not depend on the kernel's code.
void generate(const Space& space, Random random, const std::function<bool(const Point&)>& take);

}  // namespace benchrvv::sweep

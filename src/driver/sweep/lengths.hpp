// The lengths at which kernels go wrong.
#pragma once

#include <cstdint>
#include <set>
#include <span>

#include "driver/data/random.hpp"
#include "driver/sizes.hpp"

namespace benchrvv::sweep {

using Lengths = std::set<std::int64_t>;

/// Past this, a case takes longer for its elements than for its calls.
inline constexpr std::int64_t long_length = 1 << 14;

/// No case is longer, whatever the limits and the kernel's constants say.
inline constexpr std::int64_t longest_length = 1 << 22;

enum class Effort : std::uint8_t {
    /// For one kernel.
    full,
    /// For each of the hundreds of operations of a whole backend. Of the long lengths, a dimension
    /// gets only one, which is past 2^16.
    brief,
};

/// What every dimension gets in turn, within its limit.
Lengths lengths_within(const SizeLimit& limit, Effort effort, Random random);

/// Each side of each of these numbers, within a limit.
Lengths lengths_around(std::span<const std::int64_t> thresholds, const SizeLimit& limit);

/// The smallest length that a limit admits, then the next, and so on, from a `place` of 1. Past the
/// end it is the largest.
std::int64_t length_at(std::int64_t place, const SizeLimit& limit);

}  // namespace benchrvv::sweep

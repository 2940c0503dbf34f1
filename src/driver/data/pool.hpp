// The data of eltwise, binary and matrix problems.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "driver/data/fill.hpp"
#include "driver/data/random.hpp"

namespace benchrvv {

/// The bits of a tensor's first elements. A larger tensor goes on with pieces of them.
using Pool = std::vector<std::uint32_t>;

/// Holds every 16-bit value, and every pair of 8-bit values.
inline constexpr std::int64_t pool_capacity = 65536;

/// The input that the operation's function is applied to.
Argument subject_of(const Problem& problem);

/// `subject` is the pool of `subject_of(problem)`, unless that is the one to make.
Pool make_pool(const Problem& problem, Argument argument, DataKind kind, const Pool& subject,
               Random random);

}  // namespace benchrvv

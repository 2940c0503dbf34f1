#pragma once

#include <cstdint>

#include <benchrvv/problem.hpp>

namespace benchrvv {

/// A trace costs about a microsecond for each branch and `vsetvli` that runs.
inline constexpr std::int64_t max_traced_elements = std::int64_t{1} << 17;

/// The same problem with its outer dimensions cut down to about `limit` elements. Types, layouts
/// and broadcasts stay as they are, and so do the innermost runs, as far as the limit allows.
Problem bounded_problem(const Problem& problem, std::int64_t limit = max_traced_elements);

}  // namespace benchrvv

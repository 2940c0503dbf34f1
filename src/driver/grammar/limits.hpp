#pragma once

#include <cstddef>
#include <cstdint>

namespace benchrvv {

inline constexpr int most_threads = 256;

/// What one command may ask for. Each is far above real use; docs/command-line.md states them.
struct Limits {
    std::size_t nesting_depth = 64;
    std::size_t token_bytes = std::size_t{1} << 20;
    /// These two count a file again each time that it is included.
    std::size_t batch_files = 20'000;
    std::size_t batch_bytes = std::size_t{64} << 20;
    std::int64_t cases = 10'000'000;
    /// Whether a batch file may have options of the whole run. In a project, they would hold for
    /// one kernel only, and results would not show them.
    bool batches_may_steer_run = true;
};

}  // namespace benchrvv

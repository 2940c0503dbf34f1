#pragma once

#include <cstdint>

#include "backend/clock.hpp"

namespace benchrvv {

/// A bar with an ETA on the line below the cursor, when stderr is a terminal and the run is long.
class Progress {
public:
    explicit Progress(std::int64_t total);

    /// Call this before anything else is written to the terminal.
    void hide();
    void show(std::int64_t done, std::int64_t failed);

private:
    std::int64_t total_;
    bool on_terminal_;
    bool visible_ = false;
    Stopwatch since_start_;
    Stopwatch since_drawn_;
};

}  // namespace benchrvv

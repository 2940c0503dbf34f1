// Cuts nests into tiles: pieces small enough to stay in the L1 cache from one step to the next, and
// shaped so that vectors can be full.
#pragma once

#include "kernels/planner.hpp"

namespace benchrvv::pipeline {

struct Tiling {
    Nest nest;
    /// How many of the inner axes make one tile.
    std::size_t axes = 0;
    /// How many of those it takes to fill vectors well.
    std::size_t row_axes = 0;
};

struct TileLimits {
    std::int64_t elements;
    /// The widest vector of the pipeline.
    std::int64_t lanes;
};

/// Appends tilings that together visit `nest`, each with tiles of a single shape.
void cut_into_tiles(Nest nest, const TileLimits& limits, std::vector<Tiling>& tilings);

}  // namespace benchrvv::pipeline

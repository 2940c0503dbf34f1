// The cases that stand for the descriptor `sweep`, which is also what `--source` runs when it gets
// no descriptor. They follow from the call, the options, the kernel's own code and the seed.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "driver/inspection/thresholds.hpp"
#include "driver/sizes.hpp"
#include "driver/sweep/maker.hpp"

namespace benchrvv::sweep {

/// What holds for all the sweeps of a command.
struct Request {
    /// Empty for backends that are not built from a call.
    std::vector<source::Statement> calls;
    SizeLimits limits;
    std::uint64_t seed = 0;
    Thresholds thresholds;
};

struct Sweep {
    /// The smallest come first. There is at least one, which is skipped or refused with its cause
    /// if nothing can be swept.
    std::vector<Sample> samples;
    /// The positions of the options that vary.
    std::set<std::size_t> varied_options;
};

/// Throws std::invalid_argument for limits that name no size, or that leave no case.
Sweep derive(const Subject& subject, const Request& request);

}  // namespace benchrvv::sweep

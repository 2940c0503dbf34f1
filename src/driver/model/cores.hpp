#pragma once

#include <string>
#include <vector>

#include "driver/options.hpp"

namespace benchrvv {

struct Core {
    /// LLVM's name for it.
    std::string name;
    int vlen = 0;

    bool operator==(const Core&) const = default;
};

/// The cores that `--cpu` and `--vlen` ask for. One that we know has its own VLEN; any other is
/// modelled at each `--vlen`. Throws InputError where the two options do not fit.
std::vector<Core> chosen_cores(const Options& options);

}  // namespace benchrvv

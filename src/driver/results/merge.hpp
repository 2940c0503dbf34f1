#pragma once

#include <string>
#include <vector>

#include "driver/options.hpp"

namespace benchrvv::results {

/// Writes the shards of one run as that run would have been written whole, in the formats of
/// `options`, and gives its exit status. Throws InputError unless each shard is there once.
int merge(const std::vector<std::string>& paths, const Options& options);

}  // namespace benchrvv::results

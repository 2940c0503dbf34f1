// The steps by which a case gets simpler. Each list has the boldest first.
#pragma once

#include <string>
#include <vector>

#include "driver/debug/sketch.hpp"

namespace benchrvv::debug {

/// The options with one or two left out, or with one post-op, scale or flag fewer.
std::vector<std::vector<std::string>> simpler_options(const cli::Family& family,
                                                      const std::vector<std::string>& options);

/// The descriptor with one size smaller, or with two dimensions merged. Sizes that suit one of the
/// limits are among those tried.
std::vector<std::string> simpler_descriptors(const cli::Family& family,
                                             const std::string& descriptor,
                                             const SizeLimits& limits);

/// Lists that take fewer characters to write.
std::vector<std::vector<double>> simpler_values(const std::vector<double>& values);

}  // namespace benchrvv::debug

#pragma once

#include <string>

namespace benchrvv::results {

/// The value of `--threshold` as a share: `5` and `5%` are both 0.05. Throws InputError.
double threshold_of(std::string text);

}  // namespace benchrvv::results

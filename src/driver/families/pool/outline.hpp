#pragma once

#include "driver/grammar/outline.hpp"

namespace benchrvv::cli {

/// What a sweep can vary in a pooling over one, two or three dimensions.
Outline pool_outline(int dimensions);

}  // namespace benchrvv::cli

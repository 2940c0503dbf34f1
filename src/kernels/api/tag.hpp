#pragma once

#include <string_view>
#include <vector>

#include <benchrvv/tensor.hpp>

namespace benchrvv {

/// What a tag says: the dimensions from outermost to innermost, then the blocks inside them.
struct Arrangement {
    std::vector<int> order;
    std::vector<Block> blocks;
};

Arrangement parse_tag(std::string_view tag, int rank);

}  // namespace benchrvv

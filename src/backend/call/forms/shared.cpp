#include "backend/call/forms/shared.hpp"

namespace benchrvv::call {

std::optional<Sizes> sizes_of_one_channel(const Tensor& data) {
    // Channels are most often dimension 1.
    int axis = data.rank > 1 && data.sizes[1] == 1 ? 1 : 0;
    while (axis < data.rank && data.sizes.at(axis) != 1) ++axis;
    if (axis == data.rank) return std::nullopt;
    Sizes sizes{.rows = 1, .cols = 1};
    for (int dimension = 0; dimension < data.rank; ++dimension) {
        const bool is_inside = data.strides.at(dimension) < data.strides.at(axis);
        (is_inside ? sizes.inner : sizes.rows) *= data.sizes.at(dimension);
    }
    return sizes;
}

}  // namespace benchrvv::call

#include "kernels/padding.hpp"

#include <cstring>

namespace benchrvv {

void Padding::add(Argument argument, const Tensor& tensor) {
    for (Nest& nest : plan_padding(tensor)) {
        if (nest.axes.front().strides.front() != 1) nest.axes.insert(nest.axes.begin(), {1, {1}});
        parts_.push_back({argument, size_of(tensor.type), std::move(nest)});
    }
}

void Padding::clear(const Buffers& buffers) const {
    for (const Part& part : parts_) {
        auto* const bytes = static_cast<std::byte*>(buffers[part.argument]);
        for_each_run(part.nest, [&](auto offsets) {
            std::memset(bytes + offsets[0] * part.element_bytes, 0,
                        part.nest.axes.front().size * part.element_bytes);
        });
    }
}

}  // namespace benchrvv

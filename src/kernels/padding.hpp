#pragma once

#include <vector>

#include "kernels/planner.hpp"

namespace benchrvv {

/// The padding of a kernel's outputs, which must be zero after each call.
class Padding {
public:
    void add(Argument argument, const Tensor& tensor);
    void clear(const Buffers& buffers) const;

private:
    struct Part {
        Argument argument;
        std::int64_t element_bytes;
        Nest nest;
    };

    std::vector<Part> parts_;
};

}  // namespace benchrvv

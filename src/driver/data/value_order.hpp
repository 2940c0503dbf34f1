#pragma once

#include <benchrvv/problem.hpp>

#include "reference/walk.hpp"

namespace benchrvv {

/// A layout in which an element's offset is its place in a list of inline values.
inline Tensor value_order(const Problem& problem, Argument argument) {
    const Tensor& tensor = problem.tensors[argument];
    // A matrix with gaps is stored in its logical order.
    const bool as_stored = std::holds_alternative<Matrix>(problem.operation) && !tensor.has_gaps();
    return as_stored ? tensor : reference::logical_indices(tensor);
}

}  // namespace benchrvv

#pragma once

#include "kernels/rvv/reduction/loops.hpp"

namespace benchrvv::rvv::reduction_family {

/// What the family's steps have in common: they read src, and nothing else.
template <class Element, int widest = 8>
struct Source {
    static constexpr int lmul = widest;
    static constexpr std::size_t coefficients = 0;

    const Element* src;

    explicit Source(const reduction::Operands& operands)
        : src(operands.tensor<Element>(Argument::src)) {}

    BENCHRVV_INLINE auto read(auto v, auto at) const { return at.input.read(v, src); }
};

}  // namespace benchrvv::rvv::reduction_family

// The function that each family defines, in the folder of its name.
#pragma once

#include "reference/reference.hpp"

namespace benchrvv::reference {

struct Request : Terms {
    const Buffers& inputs;
    const Consumer& consume;
};

#define BENCHRVV_DECLARE_EVALUATE(Type, name) \
    void evaluate(const Problem& problem, const Type& operation, const Request& request);
BENCHRVV_FAMILIES(BENCHRVV_DECLARE_EVALUATE)
#undef BENCHRVV_DECLARE_EVALUATE

}  // namespace benchrvv::reference

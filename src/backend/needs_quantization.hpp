// Which problems only a backend with `BackendTraits::quantization` may see. A family that differs
// from the general rule has an overload here.
#pragma once

#include <benchrvv/problem.hpp>

namespace benchrvv {

bool needs_quantization(const Problem& problem, const auto& /*operation*/) {
    return problem.is_quantized();
}

/// Every backend has to apply the scales of the two sources.
inline bool needs_quantization(const Problem& problem, const Binary& binary) {
    return binary.src_zero_point != 0 || binary.src1_zero_point != 0 ||
           !problem.quantization(Argument::dst).is_identity();
}

/// A backend without the trait may take dst to have the type of src.
inline bool needs_quantization(const Problem& problem, const Eltwise& /*operation*/) {
    return problem.is_quantized() || problem.tensors[problem.main_input()].type !=
                                         problem.tensors[problem.main_output()].type;
}

}  // namespace benchrvv

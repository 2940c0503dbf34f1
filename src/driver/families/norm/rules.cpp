#include "driver/families/norm/rules.hpp"

namespace benchrvv {

/// benchdnn also measures the error against the result without its shift, and by a norm over the
/// whole gradient. The absolute part stands for both.
Threshold NormRules::benchdnn_threshold(const Problem& problem, Argument output) const {
    using enum DataType;
    if (output == Argument::mean || output == Argument::var) return {};
    const DataType type = problem.tensors[problem.main_output()].type;
    double relative = type == f16 ? 0.0049 : type == bf16 ? 0.04 : type == s8 ? 0.079 : 6e-7;
    if (output == Argument::diff_scale || output == Argument::diff_shift) {
        relative = type == f16 ? 0.042 : type == bf16 ? 0.34 : 5e-6;
    }
    return {relative, 2 * relative};
}

}  // namespace benchrvv

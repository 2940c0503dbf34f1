#include "kernels/rvv/strips.hpp"
#include "kernels/rvv/math/formulas.hpp"
#include "kernels/rvv/matrix/operations.hpp"

namespace benchrvv::rvv {
namespace {

template <class Derivative>
struct Slope {
    static constexpr int lmul = Derivative::lmul;
    Derivative derivative;
    BENCHRVV_INLINE auto operator()(auto v, auto x) const {
        return derivative(v, x, splat(v, 1.0F));
    }
};

template <EltwiseAlgorithm algorithm>
Operation smooth_slope() {
    return Formula<algorithm>::template backward<Precision::full>(
        0, 0, []<class Derivative>(const Derivative& derivative) {
            return heavy_operation<float, float>(Slope<Derivative>{derivative});
        });
}

/// 1 above the threshold, else 0.
struct Heaviside {
    static constexpr int lmul = 8;
    float threshold;
    BENCHRVV_INLINE auto operator()(auto v, auto x) const {
        return select(v, greater(v, x, threshold), 1.0F, 0.0F);
    }
    BENCHRVV_INLINE auto operator()(auto v, auto x, auto dy) const {
        return mul_where(v, less_equal(v, x, threshold), dy, 0.0F);
    }
};

struct ComplementSquare {
    static constexpr int lmul = 8;
    BENCHRVV_INLINE auto operator()(auto v, auto x) const {
        return sub_from(v, mul(v, x, x), 1.0F);
    }
};

struct MultiplyAdd {
    static constexpr int lmul = 4;
    BENCHRVV_INLINE auto operator()(auto v, auto a, auto b, auto c) const {
        return mul_add(v, a, b, c);
    }
};

struct RoundToBf16 {
    static constexpr int lmul = 8;
    BENCHRVV_INLINE auto operator()(auto v, auto x) const {
        const auto bits = as<std::uint32_t>(canonical(v, x));
        return as<float>(shift_left(v, __riscv_vssrl(bits, 16, __RISCV_VXRM_RNE, v.vl), 16));
    }
};

}  // namespace

Operation slope_operation(EltwiseAlgorithm algorithm) {
    if (algorithm == EltwiseAlgorithm::logistic) return smooth_slope<EltwiseAlgorithm::logistic>();
    if (algorithm == EltwiseAlgorithm::tanh) return smooth_slope<EltwiseAlgorithm::tanh>();
    return light_operation<float, float>(Heaviside{0});
}

Operation closed_step_operation(bool times_gradient) {
    constexpr Heaviside step{-0x1p-149F};
    return times_gradient ? light_operation<float, float, float>(step)
                          : light_operation<float, float>(step);
}

Operation complement_square_operation() {
    return light_operation<float, float>(ComplementSquare{});
}

Operation multiply_add_operation() {
    return light_operation<float, float, float, float>(MultiplyAdd{});
}

Operation bf16_rounding_operation() {
    return light_operation<float, float>(RoundToBf16{});
}

}  // namespace benchrvv::rvv

#include <math.h>
#include <riscv_vector.h>

// The Euclidean norm, with four accumulators.
float length(size_t n, const float* x, float eps) {
    const size_t lanes = __riscv_vsetvlmax_e32m1();
    vfloat32m1_t a = __riscv_vfmv_v_f_f32m1(0.0f, lanes);
    vfloat32m1_t b = a, c = a, d = a;
    for (size_t blocks = n / (4 * lanes); blocks > 0; --blocks, x += 4 * lanes) {
        vfloat32m4_t v = __riscv_vle32_v_f32m4(x, 4 * lanes);
        a = __riscv_vfmacc(a, __riscv_vget_f32m1(v, 0), __riscv_vget_f32m1(v, 0), lanes);
        b = __riscv_vfmacc(b, __riscv_vget_f32m1(v, 1), __riscv_vget_f32m1(v, 1), lanes);
        c = __riscv_vfmacc(c, __riscv_vget_f32m1(v, 2), __riscv_vget_f32m1(v, 2), lanes);
        d = __riscv_vfmacc(d, __riscv_vget_f32m1(v, 3), __riscv_vget_f32m1(v, 3), lanes);
    }
    a = __riscv_vfadd(__riscv_vfadd(a, b, lanes), __riscv_vfadd(c, d, lanes), lanes);
    for (size_t left = n & (4 * lanes - 1), vl; left > 0; left -= vl, x += vl) {
        vl = __riscv_vsetvl_e32m1(left);
        vfloat32m1_t v = __riscv_vle32_v_f32m1(x, vl);
        a = __riscv_vfmacc_tu(a, v, v, vl);
    }
    return sqrtf(__riscv_vfmv_f(__riscv_vfredusum(a, __riscv_vfmv_s_f_f32m1(eps, 1), lanes)));
}

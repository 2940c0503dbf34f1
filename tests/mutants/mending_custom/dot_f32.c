#include <riscv_vector.h>

float dot_f32(size_t n, const float* x, const float* y) {
    const size_t lanes = __riscv_vsetvlmax_e32m2();
    vfloat32m2_t a = __riscv_vfmv_v_f_f32m2(0.0f, lanes);
    vfloat32m2_t b = a;
    size_t i = 0;
    for (; i + 2 * lanes <= n; i += 2 * lanes) {
        a = __riscv_vfmacc(a, __riscv_vle32_v_f32m2(x + i, lanes),
                           __riscv_vle32_v_f32m2(y + i, lanes), lanes);
        b = __riscv_vfmacc(b, __riscv_vle32_v_f32m2(x + i + lanes, lanes),
                           __riscv_vle32_v_f32m2(y + i + lanes, lanes), lanes);
    }
    for (size_t vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m2(n - i);
        a = __riscv_vfmacc_tu(a, __riscv_vle32_v_f32m2(x + i, vl), __riscv_vle32_v_f32m2(y + i, vl),
                              vl);
    }
    a = __riscv_vfadd(a, b, lanes);
    return __riscv_vfmv_f(__riscv_vfredusum(a, __riscv_vfmv_s_f_f32m1(0.0f, 1), lanes));
}

float dot_f32_plain(size_t n, const float* x, const float* y) {
    float sum = 0;
    for (size_t i = 0; i < n; ++i) sum += x[i] * y[i];
    return sum;
}

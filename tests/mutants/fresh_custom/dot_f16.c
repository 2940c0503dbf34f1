#include <riscv_vector.h>

// The second vector has a stride.
float dot_f16(size_t n, size_t step, const _Float16* x, const _Float16* y) {
    const size_t lanes = __riscv_vsetvlmax_e16m2();
    vfloat32m4_t sums = __riscv_vfmv_v_f_f32m4(0.0f, lanes);
    for (size_t vl; n > 0; n -= vl, x += vl, y += vl * step) {
        vl = __riscv_vsetvl_e16m2(n);
        vfloat16m2_t b = step == 1 ? __riscv_vle16_v_f16m2(y, vl)
                                   : __riscv_vlse16_v_f16m2(y, 2 * (ptrdiff_t)step, vl);
        sums = __riscv_vfwmacc_tu(sums, __riscv_vle16_v_f16m2(x, vl), b, vl);
    }
    return __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0.0f, 1), lanes));
}

float dot_f16_plain(size_t n, size_t step, const _Float16* x, const _Float16* y) {
    float sum = 0;
    for (size_t i = 0; i < n; ++i) sum += (float)x[i] * (float)y[i * step];
    return sum;
}

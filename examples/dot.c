// A dot product and its plain version, for `--custom`. See docs/custom.md.
#include <riscv_vector.h>
#include <stddef.h>

float dot_plain(size_t n, const float* x, const float* y) {
    float sum = 0;
    for (size_t i = 0; i < n; ++i) sum += x[i] * y[i];
    return sum;
}

float dot(size_t n, const float* x, const float* y) {
    const size_t lanes = __riscv_vsetvlmax_e32m4();
    vfloat32m4_t sums = __riscv_vfmv_v_f_f32m4(0, lanes);
    for (size_t vl; n > 0; n -= vl, x += vl, y += vl) {
        vl = __riscv_vsetvl_e32m4(n);
        sums =
            __riscv_vfmacc_tu(sums, __riscv_vle32_v_f32m4(x, vl), __riscv_vle32_v_f32m4(y, vl), vl);
    }
    return __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0, 1), lanes));
}

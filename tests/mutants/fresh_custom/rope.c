#include <riscv_vector.h>

// Turns each pair of neighbours in each head by its angle.
void rope(size_t heads, size_t n, const float* x, const float* cosines, const float* sines,
          float* y) {
    for (size_t i = 0, vl; i < n / 2; i += vl) {
        vl = __riscv_vsetvl_e32m2(n / 2 - i);
        vfloat32m2_t c = __riscv_vle32_v_f32m2(cosines + i, vl);
        vfloat32m2_t s = __riscv_vle32_v_f32m2(sines + i, vl);
        for (size_t head = 0; head < heads; ++head) {
            const size_t at = head * n + 2 * i;
            vfloat32m2x2_t pair = __riscv_vlseg2e32_v_f32m2x2(x + at, vl);
            vfloat32m2_t re = __riscv_vget_f32m2(pair, 0);
            vfloat32m2_t im = __riscv_vget_f32m2(pair, 1);
            __riscv_vsse32(y + at, 8, __riscv_vfnmsac(__riscv_vfmul(re, c, vl), im, s, vl), vl);
            __riscv_vsse32(y + at + 1, 8, __riscv_vfmacc(__riscv_vfmul(im, c, vl), re, s, vl), vl);
        }
    }
}

void rope_plain(size_t heads, size_t n, const float* x, const float* cosines, const float* sines,
                float* y) {
    for (size_t i = 0; i < heads * n; i += 2) {
        y[i] = x[i] * cosines[i % n / 2] - x[i + 1] * sines[i % n / 2];
        y[i + 1] = x[i] * sines[i % n / 2] + x[i + 1] * cosines[i % n / 2];
    }
}

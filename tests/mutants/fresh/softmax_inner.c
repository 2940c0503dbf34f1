#include <riscv_vector.h>

#include "exponential.h"

// The axis is not the last, so each lane has a row of its own.
void softmax_inner(size_t outer, size_t count, size_t inner, const float* x, float* y) {
    for (size_t o = 0; o < outer; ++o, x += count * inner, y += count * inner) {
        for (size_t i = 0, vl; i < inner; i += vl) {
            vl = __riscv_vsetvl_e32m4(inner - i);
            vfloat32m4_t peak = __riscv_vle32_v_f32m4(x + i, vl);
            for (size_t c = 1; c < count; ++c)
                peak = __riscv_vfmax(peak, __riscv_vle32_v_f32m4(x + c * inner + i, vl), vl);
            vfloat32m4_t sum = __riscv_vfmv_v_f_f32m4(0.0f, vl);
            for (size_t c = 0; c < count; ++c) {
                vfloat32m4_t v = __riscv_vle32_v_f32m4(x + c * inner + i, vl);
                v = exp_of_negative(__riscv_vfsub(v, peak, vl), vl);
                sum = __riscv_vfadd(sum, v, vl);
                __riscv_vse32(y + c * inner + i, v, vl);
            }
            sum = __riscv_vfrdiv(sum, 1.0f, vl);
            for (float* p = y + i; p < y + count * inner; p += inner)
                __riscv_vse32(p, __riscv_vfmul(__riscv_vle32_v_f32m4(p, vl), sum, vl), vl);
        }
    }
}

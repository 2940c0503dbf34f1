#include <riscv_vector.h>

#include "exponential.h"

// A strip without a negative value is copied.
void elu(size_t n, const float* x, float* y, float alpha) {
    for (size_t vl; n != 0; n -= vl, x += vl, y += vl) {
        vl = __riscv_vsetvl_e32m4(n);
        vfloat32m4_t v = __riscv_vle32_v_f32m4(x, vl);
        vbool8_t negative = __riscv_vmflt(v, 0.0f, vl);
        if (__riscv_vfirst(negative, vl) >= 0) {
            vfloat32m4_t scale;
            vfloat32m4_t p = reduced_expm1(__riscv_vfmax(v, -20.0f, vl), &scale, vl);
            p = __riscv_vfmadd(p, scale, __riscv_vfsub(scale, 1.0f, vl), vl);
            v = __riscv_vfmul_mu(negative, v, p, alpha, vl);
        }
        __riscv_vse32(y, v, vl);
    }
}

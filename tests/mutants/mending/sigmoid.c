#include <riscv_vector.h>

#include "exponential.h"

void sigmoid(size_t n, const float* x, float* y) {
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m2(n - i);
        vfloat32m2_t v = __riscv_vle32_v_f32m2(x + i, vl);
        vfloat32m2_t e = exp_of_negative(__riscv_vfsgnj(v, -1.0f, vl), vl);
        vfloat32m2_t top = __riscv_vfmerge(e, 1.0f, __riscv_vmfgt(v, 0.0f, vl), vl);
        __riscv_vse32(y + i, __riscv_vfdiv(top, __riscv_vfadd(e, 1.0f, vl), vl), vl);
    }
}

#include <riscv_vector.h>

// Columns without gaps are one long column.
void fma_ld(size_t m, size_t n, size_t ld, const float* x, const float* y, float* d) {
    if (ld == m) {
        m *= n;
        n = 1;
    }
    for (size_t j = 0; j < n; ++j) {
        for (size_t i = 0, vl; i < m; i += vl) {
            vl = __riscv_vsetvl_e32m4(m - i);
            const size_t at = j * ld + i;
            vfloat32m4_t sum = __riscv_vle32_v_f32m4(d + at, vl);
            sum = __riscv_vfmacc(sum, __riscv_vle32_v_f32m4(x + at, vl),
                                 __riscv_vle32_v_f32m4(y + at, vl), vl);
            __riscv_vse32(d + at, sum, vl);
        }
    }
}

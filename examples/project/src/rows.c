#include <riscv_vector.h>

#include "kernels.h"

static float sum(size_t n, const float* src) {
    const size_t lanes = __riscv_vsetvlmax_e32m4();
    vfloat32m4_t sums = __riscv_vfmv_v_f_f32m4(0.0F, lanes);
    for (size_t done = 0, vl = 0; done < n; done += vl) {
        vl = __riscv_vsetvl_e32m4(n - done);
        sums = __riscv_vfadd_tu(sums, sums, __riscv_vle32_v_f32m4(src + done, vl), vl);
    }
    return __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0.0F, 1), lanes));
}

void row_sum_f32(size_t rows, size_t columns, const float* src, float* dst) {
    for (size_t row = 0; row < rows; ++row) dst[row] = sum(columns, src + (row * columns));
}

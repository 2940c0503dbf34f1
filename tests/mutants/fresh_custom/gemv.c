#include <riscv_vector.h>

// y = beta y + alpha a x, where a is stored column by column.
void gemv(size_t m, size_t n, float alpha, const float* a, const float* x, float beta, float* y) {
    for (size_t i = 0, vl; i < m; i += vl) {
        vl = __riscv_vsetvl_e32m4(m - i);
        vfloat32m4_t even = __riscv_vfmv_v_f_f32m4(0.0f, vl);
        vfloat32m4_t odd = even;
        size_t j = 0;
        for (; j + 1 < n; j += 2) {
            even = __riscv_vfmacc(even, x[j], __riscv_vle32_v_f32m4(a + j * m + i, vl), vl);
            odd = __riscv_vfmacc(odd, x[j + 1], __riscv_vle32_v_f32m4(a + (j + 1) * m + i, vl), vl);
        }
        if (j < n) even = __riscv_vfmacc(even, x[j], __riscv_vle32_v_f32m4(a + j * m + i, vl), vl);
        vfloat32m4_t sum = __riscv_vfadd(even, odd, vl);
        if (alpha != 1.0f) sum = __riscv_vfmul(sum, alpha, vl);
        if (beta != 0.0f) sum = __riscv_vfmacc(sum, beta, __riscv_vle32_v_f32m4(y + i, vl), vl);
        __riscv_vse32(y + i, sum, vl);
    }
}

void gemv_plain(size_t m, size_t n, float alpha, const float* a, const float* x, float beta,
                float* y) {
    for (size_t i = 0; i < m; ++i) {
        float sum = 0;
        for (size_t j = 0; j < n; ++j) sum += a[j * m + i] * x[j];
        y[i] = beta * y[i] + alpha * sum;
    }
}

#include <math.h>
#include <riscv_vector.h>

// Up to two rows of c = clamp(a b). The second row falls onto the first if there is only one.
void gemm_2(size_t m, size_t n, size_t k, const float* a, const float* b, float* c, float limit) {
    const float* a1 = m < 2 ? a : a + k;
    float* c1 = m < 2 ? c : c + n;
    for (size_t j = 0, vl; j < n; j += vl) {
        vl = __riscv_vsetvl_e32m4(n - j);
        vfloat32m4_t upper = __riscv_vfmv_v_f_f32m4(0.0f, vl);
        vfloat32m4_t lower = upper;
        for (size_t p = 0; p < k; ++p) {
            vfloat32m4_t row = __riscv_vle32_v_f32m4(b + p * n + j, vl);
            upper = __riscv_vfmacc(upper, a[p], row, vl);
            lower = __riscv_vfmacc(lower, a1[p], row, vl);
        }
        __riscv_vse32(c1 + j, __riscv_vfmin(__riscv_vfmax(lower, -limit, vl), limit, vl), vl);
        __riscv_vse32(c + j, __riscv_vfmin(__riscv_vfmax(upper, -limit, vl), limit, vl), vl);
    }
}

void gemm_2_plain(size_t m, size_t n, size_t k, const float* a, const float* b, float* c,
                  float limit) {
    for (size_t i = 0; i < m * n; ++i) {
        float sum = 0;
        for (size_t p = 0; p < k; ++p) sum += a[i / n * k + p] * b[p * n + i % n];
        c[i] = fminf(fmaxf(sum, -limit), limit);
    }
}

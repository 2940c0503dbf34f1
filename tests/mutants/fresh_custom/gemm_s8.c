#include <riscv_vector.h>

// c = (a - zero) b + bias, for up to three rows.
void gemm_s8(size_t m, size_t n, size_t k, const uint8_t* a, uint8_t zero, const int8_t* b,
             const int32_t* bias, int32_t* c) {
    const uint8_t* a1 = m > 1 ? a + k : a;
    const uint8_t* a2 = m > 2 ? a1 + k : a1;
    for (size_t j = 0, vl; j < n; j += vl) {
        vl = __riscv_vsetvl_e32m4(n - j);
        vint32m4_t sum0 = __riscv_vle32_v_i32m4(bias + j, vl);
        vint32m4_t sum1 = sum0, sum2 = sum0;
        const int8_t* w = b + j;
        for (size_t p = 0; p != k; ++p, w += n) {
            vint16m2_t row = __riscv_vsext_vf2(__riscv_vle8_v_i8m1(w, vl), vl);
            sum0 = __riscv_vwmacc(sum0, (int16_t)(a[p] - zero), row, vl);
            sum1 = __riscv_vwmacc(sum1, (int16_t)(a1[p] - zero), row, vl);
            sum2 = __riscv_vwmacc(sum2, (int16_t)(a2[p] - zero), row, vl);
        }
        __riscv_vse32(c + j, sum0, vl);
        if (m >= 2) __riscv_vse32(c + n + j, sum1, vl);
        if (m == 3) __riscv_vse32(c + 2 * n + j, sum2, vl);
    }
}

void gemm_s8_plain(size_t m, size_t n, size_t k, const uint8_t* a, uint8_t zero, const int8_t* b,
                   const int32_t* bias, int32_t* c) {
    for (size_t i = 0; i < m * n; ++i) {
        uint32_t sum = (uint32_t)bias[i % n];
        for (size_t p = 0; p < k; ++p)
            sum += (uint32_t)((a[i / n * k + p] - zero) * b[p * n + i % n]);
        c[i] = (int32_t)sum;
    }
}

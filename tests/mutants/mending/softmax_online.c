#include <float.h>
#include <math.h>
#include <riscv_vector.h>

#include "exponential.h"

enum { chunk = 512 };

// One pass over chunks finds the maximum and the sum, which is rescaled when the maximum rises.
void softmax_online(size_t n, const float* x, float* y) {
    const size_t lanes = __riscv_vsetvlmax_e32m2();
    float peak = -FLT_MAX;
    double total = 0;
    for (size_t start = 0; start < n; start += chunk) {
        const size_t end = start + chunk < n ? start + chunk : n;
        vfloat32m2_t peaks = __riscv_vfmv_v_f_f32m2(peak, lanes);
        for (size_t i = start, vl; i < end; i += vl) {
            vl = __riscv_vsetvl_e32m2(end - i);
            peaks = __riscv_vfmax_tu(peaks, peaks, __riscv_vle32_v_f32m2(x + i, vl), vl);
        }
        float now = __riscv_vfmv_f(__riscv_vfredmax(peaks, __riscv_vfmv_s_f_f32m1(peak, 1), lanes));
        if (now > peak) total *= exp((double)peak - now);
        peak = now;
        vfloat32m2_t sums = __riscv_vfmv_v_f_f32m2(0.0f, lanes);
        for (size_t i = start, vl; i < end; i += vl) {
            vl = __riscv_vsetvl_e32m2(end - i);
            vfloat32m2_t d = __riscv_vfsub(__riscv_vle32_v_f32m2(x + i, vl), peak, vl);
            sums = __riscv_vfadd_tu(sums, sums, exp_of_negative(d, vl), vl);
        }
        total += __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0.0f, 1), lanes));
    }
    const float inverse = (float)(1 / total);
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m2(n - i);
        vfloat32m2_t d = __riscv_vfsub(__riscv_vle32_v_f32m2(x + i, vl), peak, vl);
        __riscv_vse32(y + i, __riscv_vfmul(exp_of_negative(d, vl), inverse, vl), vl);
    }
}

#include <float.h>
#include <math.h>
#include <riscv_vector.h>

#include "exponential.h"

// Each lane keeps its own running maximum, and rescales its sum to that.
static void one_row(size_t n, const float* x, float* y) {
    const size_t lanes = __riscv_vsetvl_e32m4(n);
    vfloat32m4_t peaks = __riscv_vfmv_v_f_f32m4(-FLT_MAX, lanes);
    vfloat32m4_t sums = __riscv_vfmv_v_f_f32m4(0.0f, lanes);
    for (size_t i = 0; i < n; i += lanes) {
        const size_t vl = n - i < lanes ? n - i : lanes;
        vfloat32m4_t v = __riscv_vle32_v_f32m4(x + i, vl);
        if (__riscv_vcpop(__riscv_vmfgt(v, peaks, vl), vl) > 0) {
            vfloat32m4_t higher = __riscv_vfmax_tu(peaks, peaks, v, vl);
            sums = __riscv_vfmul_tu(sums, sums,
                                    exp_of_negative(__riscv_vfsub(peaks, higher, vl), vl), vl);
            peaks = higher;
        }
        sums = __riscv_vfadd_tu(sums, sums, exp_of_negative(__riscv_vfsub(v, peaks, vl), vl), vl);
    }
    const float peak =
        __riscv_vfmv_f(__riscv_vfredmax(peaks, __riscv_vfmv_s_f_f32m1(-FLT_MAX, 1), lanes));
    sums = __riscv_vfmul(sums, exp_of_negative(__riscv_vfsub(peaks, peak, lanes), lanes), lanes);
    const float shift =
        logf(__riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0.0f, 1), lanes)));
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m4(n - i);
        vfloat32m4_t v = __riscv_vfsub(__riscv_vle32_v_f32m4(x + i, vl), peak, vl);
        __riscv_vse32(y + i, __riscv_vfsub(v, shift, vl), vl);
    }
}

void log_softmax(size_t rows, size_t cols, const float* x, float* y) {
    for (size_t r = 0; r < rows; ++r) one_row(cols, x + r * cols, y + r * cols);
}

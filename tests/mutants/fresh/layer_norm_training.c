#include <math.h>
#include <riscv_vector.h>

// The statistics are summed in double.
static double moment(const float* x, size_t n, double centre, int power) {
    const size_t lanes = __riscv_vsetvlmax_e32m2();
    vfloat64m4_t sums = __riscv_vfmv_v_f_f64m4(0.0, lanes);
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m2(n - i);
        vfloat64m4_t d =
            __riscv_vfsub(__riscv_vfwcvt_f(__riscv_vle32_v_f32m2(x + i, vl), vl), centre, vl);
        sums = power == 2 ? __riscv_vfmacc_tu(sums, d, d, vl) : __riscv_vfadd_tu(sums, sums, d, vl);
    }
    return __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f64m1(0.0, 1), lanes)) /
           (double)n;
}

void layer_norm_training(size_t rows, size_t cols, const float* x, const float* beta, float eps,
                         float* y, float* means, float* variances) {
    for (size_t r = 0; r < rows; ++r) {
        const double mean = moment(x, cols, 0.0, 1);
        means[r] = (float)mean;
        variances[r] = (float)moment(x, cols, mean, 2);
        const float root = sqrtf(variances[r] + eps);
        for (size_t i = 0, vl; i < cols; i += vl, x += vl, y += vl) {
            vl = __riscv_vsetvl_e32m8(cols - i);
            vfloat32m8_t d = __riscv_vfsub(__riscv_vle32_v_f32m8(x, vl), means[r], vl);
            d = __riscv_vfdiv(d, root, vl);
            __riscv_vse32(y, __riscv_vfadd(d, __riscv_vle32_v_f32m8(beta + i, vl), vl), vl);
        }
    }
}

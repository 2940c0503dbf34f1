#include <math.h>
#include <riscv_vector.h>

static float total_of(vfloat32m4_t sums, size_t lanes) {
    return __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0.0f, 1), lanes));
}

void layer_norm(size_t rows, size_t cols, const float* x, const float* gamma, const float* beta,
                float eps, float* y) {
    const size_t lanes = __riscv_vsetvlmax_e32m4();
    for (size_t r = 0; r < rows; ++r) {
        const float* in = x + r * cols;
        float* out = y + r * cols;
        vfloat32m4_t sums = __riscv_vfmv_v_f_f32m4(0.0f, lanes);
        for (size_t i = 0, vl; i < cols; i += vl) {
            vl = __riscv_vsetvl_e32m4(cols - i);
            sums = __riscv_vfadd_tu(sums, sums, __riscv_vle32_v_f32m4(in + i, vl), vl);
        }
        const float mean = total_of(sums, lanes) / (float)cols;
        sums = __riscv_vfmv_v_f_f32m4(0.0f, lanes);
        for (size_t i = 0, vl; i < cols; i += vl) {
            vl = __riscv_vsetvl_e32m4(cols - i);
            vfloat32m4_t d = __riscv_vfsub(__riscv_vle32_v_f32m4(in + i, vl), mean, vl);
            sums = __riscv_vfmacc_tu(sums, d, d, vl);
        }
        const float factor = 1.0f / sqrtf(total_of(sums, lanes) / (float)cols + eps);
        for (size_t i = 0, vl; i < cols; i += vl) {
            vl = __riscv_vsetvl_e32m4(cols - i);
            vfloat32m4_t d = __riscv_vfsub(__riscv_vle32_v_f32m4(in + i, vl), mean, vl);
            d = __riscv_vfmadd(__riscv_vfmul(d, factor, vl), __riscv_vle32_v_f32m4(gamma + i, vl),
                               __riscv_vle32_v_f32m4(beta + i, vl), vl);
            __riscv_vse32(out + i, d, vl);
        }
    }
}

#include <math.h>
#include <riscv_vector.h>

static float sum_of_powers(const float* x, size_t n, float centre, int squares) {
    vfloat32m1_t total = __riscv_vfmv_s_f_f32m1(0.0f, 1);
    for (size_t vl; n > 0; n -= vl, x += vl) {
        vl = __riscv_vsetvl_e32m8(n);
        vfloat32m8_t d = __riscv_vfsub(__riscv_vle32_v_f32m8(x, vl), centre, vl);
        if (squares) d = __riscv_vfmul(d, d, vl);
        total = __riscv_vfredusum(d, total, vl);
    }
    return __riscv_vfmv_f(total);
}

void group_norm_nchw(size_t images, size_t groups, size_t channels, size_t pixels, const float* x,
                     const float* gamma, const float* beta, float eps, float* y) {
    const size_t members = channels / groups;
    const size_t count = members * pixels;
    for (size_t g = 0; g < images * groups; ++g) {
        const float mean = sum_of_powers(x, count, 0.0f, 0) / (float)count;
        const float root = sqrtf(sum_of_powers(x, count, mean, 1) / (float)count + eps);
        for (size_t m = 0; m < members; ++m) {
            const size_t c = g % groups * members + m;
            for (size_t left = pixels, vl; left > 0; left -= vl, x += vl, y += vl) {
                vl = __riscv_vsetvl_e32m8(left);
                vfloat32m8_t d = __riscv_vfsub(__riscv_vle32_v_f32m8(x, vl), mean, vl);
                d = __riscv_vfmul(d, gamma[c] / root, vl);
                __riscv_vse32(y, __riscv_vfadd(d, beta[c], vl), vl);
            }
        }
    }
}

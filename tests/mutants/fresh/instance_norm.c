#include <math.h>
#include <riscv_vector.h>

static float add_up(vfloat32m2_t a, vfloat32m2_t b) {
    const size_t lanes = __riscv_vsetvlmax_e32m2();
    vfloat32m1_t zero = __riscv_vfmv_s_f_f32m1(0.0f, 1);
    return __riscv_vfmv_f(__riscv_vfredusum(__riscv_vfadd(a, b, lanes), zero, lanes));
}

void instance_norm(size_t images, size_t channels, size_t pixels, const float* x,
                   const float* gamma, const float* beta, float eps, float* y) {
    const size_t lanes = __riscv_vsetvlmax_e32m2();
    const vfloat32m2_t zeros = __riscv_vfmv_v_f_f32m2(0.0f, lanes);
    const size_t whole = pixels / lanes * lanes;
    const size_t rest = pixels - whole;
    for (size_t image = 0; image < images; ++image) {
        for (size_t c = 0; c < channels; ++c, x += pixels, y += pixels) {
            vfloat32m2_t sums = zeros;
            for (size_t i = 0; i < whole; i += lanes)
                sums = __riscv_vfadd(sums, __riscv_vle32_v_f32m2(x + i, lanes), lanes);
            vfloat32m2_t tail = __riscv_vle32_tu(zeros, x + whole, rest);
            const float mean = add_up(sums, tail) / (float)pixels;
            sums = zeros;
            for (size_t i = 0; i < whole; i += lanes) {
                vfloat32m2_t d = __riscv_vfsub(__riscv_vle32_v_f32m2(x + i, lanes), mean, lanes);
                sums = __riscv_vfmacc(sums, d, d, lanes);
            }
            tail = __riscv_vfsub(tail, mean, rest);
            const float variance =
                add_up(sums, __riscv_vfmul_tu(zeros, tail, tail, rest)) / (float)pixels;
            const float factor = gamma[c] / sqrtf(variance + eps);
            for (size_t i = 0, vl; i < pixels; i += vl) {
                vl = __riscv_vsetvl_e32m2(pixels - i);
                vfloat32m2_t d = __riscv_vfsub(__riscv_vle32_v_f32m2(x + i, vl), mean, vl);
                __riscv_vse32(y + i, __riscv_vfadd(__riscv_vfmul(d, factor, vl), beta[c], vl), vl);
            }
        }
    }
}

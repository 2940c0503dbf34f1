#include <riscv_vector.h>

// Training. Each lane is a channel.
void batch_norm_nhwc(size_t pixels, size_t channels, const float* x, const float* gamma, float eps,
                     float* y, float* means, float* variances) {
    const float count = (float)pixels;
    for (size_t c = 0, vl; c < channels; c += vl) {
        vl = __riscv_vsetvl_e32m4(channels - c);
        vfloat32m4_t mean = __riscv_vfmv_v_f_f32m4(0.0f, vl);
        for (size_t p = 0; p < pixels; ++p)
            mean = __riscv_vfadd(mean, __riscv_vle32_v_f32m4(x + p * channels + c, vl), vl);
        mean = __riscv_vfdiv(mean, count, vl);
        vfloat32m4_t spread = __riscv_vfmv_v_f_f32m4(0.0f, vl);
        for (size_t p = 0; p < pixels; ++p) {
            vfloat32m4_t d =
                __riscv_vfsub(__riscv_vle32_v_f32m4(x + p * channels + c, vl), mean, vl);
            spread = __riscv_vfmacc(spread, d, d, vl);
        }
        spread = __riscv_vfdiv(spread, count, vl);
        __riscv_vse32(means + c, mean, vl);
        __riscv_vse32(variances + c, spread, vl);
        vfloat32m4_t root = __riscv_vfsqrt(__riscv_vfadd(spread, eps, vl), vl);
        vfloat32m4_t factor = __riscv_vfdiv(__riscv_vle32_v_f32m4(gamma + c, vl), root, vl);
        for (size_t at = c; at < pixels * channels; at += channels) {
            vfloat32m4_t d = __riscv_vfsub(__riscv_vle32_v_f32m4(x + at, vl), mean, vl);
            __riscv_vse32(y + at, __riscv_vfmul(d, factor, vl), vl);
        }
    }
}

#include <math.h>
#include <riscv_vector.h>

// Inference, with a fused ReLU. Planes of one pixel put the channels into the lanes.
void batch_norm_nchw(size_t images, size_t channels, size_t pixels, const float* x,
                     const float* mean, const float* var, const float* gamma, const float* beta,
                     float eps, float* y) {
    for (size_t image = 0; image < images; ++image) {
        for (size_t c = 0, vl; pixels == 1 && c < channels; c += vl, x += vl, y += vl) {
            vl = __riscv_vsetvl_e32m2(channels - c);
            vfloat32m2_t root = __riscv_vfadd(__riscv_vle32_v_f32m2(var + c, vl), eps, vl);
            root = __riscv_vfsqrt(root, vl);
            vfloat32m2_t v = __riscv_vle32_v_f32m2(x, vl);
            v = __riscv_vfsub(v, __riscv_vle32_v_f32m2(mean + c, vl), vl);
            v = __riscv_vfmadd(v, __riscv_vfdiv(__riscv_vle32_v_f32m2(gamma + c, vl), root, vl),
                               __riscv_vle32_v_f32m2(beta + c, vl), vl);
            __riscv_vse32(y, __riscv_vfmerge(v, 0.0f, __riscv_vmflt(v, 0.0f, vl), vl), vl);
        }
        for (size_t c = 0; pixels > 1 && c < channels; ++c) {
            const float factor = gamma[c] / sqrtf(var[c] + eps);
            for (size_t left = pixels, vl; left > 0; left -= vl, x += vl, y += vl) {
                vl = __riscv_vsetvl_e32m8(left);
                vfloat32m8_t v = __riscv_vfsub(__riscv_vle32_v_f32m8(x, vl), mean[c], vl);
                v = __riscv_vfadd(__riscv_vfmul(v, factor, vl), beta[c], vl);
                __riscv_vse32(y, __riscv_vfmerge(v, 0.0f, __riscv_vmflt(v, 0.0f, vl), vl), vl);
            }
        }
    }
}

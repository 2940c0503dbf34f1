#include <math.h>
#include <riscv_vector.h>

enum { block = 96 };

// Inference in nhwc. The factors of a block of channels are made once, on the stack.
void batch_norm_blocks(size_t pixels, size_t channels, const _Float16* x, const float* mean,
                       const float* var, const float* gamma, const float* beta, float eps,
                       _Float16* y) {
    float factors[block];
    for (size_t first = 0; first < channels; first += block) {
        const size_t count = channels - first > block ? block : channels - first;
        for (size_t c = 0; c < count; ++c)
            factors[c] = gamma[first + c] / sqrtf(var[first + c] + eps);
        for (size_t p = 0; p < pixels; ++p) {
            for (size_t c = 0, vl; c < count; c += vl) {
                vl = __riscv_vsetvl_e16m2(count - c);
                const size_t at = p * channels + first + c;
                vfloat32m4_t v = __riscv_vfwcvt_f(__riscv_vle16_v_f16m2(x + at, vl), vl);
                v = __riscv_vfsub(v, __riscv_vle32_v_f32m4(mean + first + c, vl), vl);
                v = __riscv_vfmadd(v, __riscv_vle32_v_f32m4(factors + c, vl),
                                   __riscv_vle32_v_f32m4(beta + first + c, vl), vl);
                __riscv_vse16(y + at, __riscv_vfncvt_f(v, vl), vl);
            }
        }
    }
}

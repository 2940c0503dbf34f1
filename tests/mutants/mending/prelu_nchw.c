#include <riscv_vector.h>

void prelu_nchw(size_t images, size_t channels, size_t pixels, const float* x, const float* slopes,
                float* y) {
    for (size_t plane = 0; plane < images * channels; ++plane) {
        const float slope = slopes[channels > 1 ? plane % channels : 0];
        const float* in = x + plane * pixels;
        float* out = y + plane * pixels;
        if (pixels < 4) {
            for (size_t i = 0; i < pixels; ++i) out[i] = in[i] > 0.0f ? in[i] : in[i] * slope;
            continue;
        }
        for (size_t i = 0, vl; i < pixels; i += vl) {
            vl = __riscv_vsetvl_e32m8(pixels - i);
            vfloat32m8_t v = __riscv_vle32_v_f32m8(in + i, vl);
            vbool4_t negative = __riscv_vmfle(v, 0.0f, vl);
            __riscv_vse32(out + i, __riscv_vfmul_mu(negative, v, v, slope, vl), vl);
        }
    }
}

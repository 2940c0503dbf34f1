#include <riscv_vector.h>

void prelu_backward(size_t images, size_t channels, size_t pixels, const float* x,
                    const float* slopes, const float* dy, float* dx, float* dslopes) {
    const size_t lanes = __riscv_vsetvlmax_e32m4();
    for (size_t c = 0; c < channels; ++c) {
        vfloat32m4_t sums = __riscv_vfmv_v_f_f32m4(0.0f, lanes);
        for (size_t image = 0; image < images; ++image) {
            const size_t start = (image * channels + c) * pixels;
            for (size_t i = start, vl; i < start + pixels; i += vl) {
                vl = __riscv_vsetvl_e32m4(start + pixels - i);
                vfloat32m4_t v = __riscv_vle32_v_f32m4(x + i, vl);
                vfloat32m4_t g = __riscv_vle32_v_f32m4(dy + i, vl);
                vbool8_t open = __riscv_vmfgt(v, 0.0f, vl);
                sums = __riscv_vfmacc_tu(sums, __riscv_vfmerge(v, 0.0f, open, vl), g, vl);
                g = __riscv_vfmul_mu(__riscv_vmnot(open, vl), g, g, slopes[c], vl);
                __riscv_vse32(dx + i, g, vl);
            }
        }
        __riscv_vse32(dslopes + c, __riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0.0f, 1), lanes),
                      1);
    }
}

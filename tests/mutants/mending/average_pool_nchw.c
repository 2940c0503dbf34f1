#include <riscv_vector.h>

// The lanes are neighbouring outputs, and a mask leaves out the taps in the padding.
void average_pool_nchw(const float* x, float* y, size_t planes, int ih, int iw, int oh, int ow,
                       int kh, int kw, int sh, int sw, int ph, int pw) {
    const float area = (float)(kh * kw);
    for (size_t plane = 0; plane < planes; ++plane, x += ih * iw) {
        for (int oy = 0; oy < oh; ++oy, y += ow) {
            const int top = oy * sh - ph;
            const int first = top < 0 ? 0 : top;
            const int end = top + kh > ih ? ih : top + kh;
            for (int ox = 0, vl; ox < ow; ox += vl) {
                vl = (int)__riscv_vsetvl_e32m2(ow - ox);
                vuint32m2_t offsets = __riscv_vmul(__riscv_vid_v_u32m2(vl), sw, vl);
                vfloat32m2_t sum = __riscv_vfmv_v_f_f32m2(0.0f, vl);
                for (int kx = 0; kx < kw; ++kx) {
                    const int left = ox * sw - pw + kx;
                    vbool16_t inside = __riscv_vmsltu(__riscv_vadd(offsets, left, vl), iw, vl);
                    for (int iy = first; iy < end; ++iy) {
                        const float* row = x + iy * iw + left;
                        vfloat32m2_t v = sw == 1
                                             ? __riscv_vle32_v_f32m2_m(inside, row, vl)
                                             : __riscv_vlse32_v_f32m2_m(inside, row, 4 * sw, vl);
                        sum = __riscv_vfadd_mu(inside, sum, sum, v, vl);
                    }
                }
                __riscv_vse32(y + ox, __riscv_vfdiv(sum, area, vl), vl);
            }
        }
    }
}

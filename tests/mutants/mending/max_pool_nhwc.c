#include <riscv_vector.h>

void max_pool_nhwc(const int8_t* x, int8_t* y, size_t images, size_t channels, int ih, int iw,
                   int oh, int ow, int kh, int kw, int sh, int sw, int ph, int pw, int dh, int dw) {
    for (size_t image = 0; image < images; ++image) {
        const int8_t* in = x + image * ih * iw * channels;
        for (int oy = 0; oy < oh; ++oy) {
            for (int ox = 0; ox < ow; ++ox, y += channels) {
                for (size_t c = 0, vl; c < channels; c += vl) {
                    vl = __riscv_vsetvl_e8m2(channels - c);
                    vint8m2_t best = __riscv_vmv_v_x_i8m2(INT8_MIN, vl);
                    for (int ky = 0; ky < kh; ++ky) {
                        const int iy = oy * sh - ph + ky * (dh + 1);
                        if (iy < 0 || iy >= ih) continue;
                        for (int kx = 0; kx < kw; ++kx) {
                            const int ix = ox * sw - pw + kx * (dw + 1);
                            if (ix < 0 || ix >= iw) continue;
                            const int8_t* tap = in + (iy * iw + ix) * channels + c;
                            best = __riscv_vmax(best, __riscv_vle8_v_i8m2(tap, vl), vl);
                        }
                    }
                    __riscv_vse8(y + c, best, vl);
                }
            }
        }
    }
}

#include <riscv_vector.h>

static int clamp(int value, int end) {
    return value < 0 ? 0 : value > end ? end : value;
}

// The padding does not count.
void average_pool_nhwc(const uint8_t* x, uint8_t* y, size_t images, size_t channels, int ih, int iw,
                       int oh, int ow, int kh, int kw, int sh, int sw, int ph, int pw) {
    for (size_t pixel = 0; pixel < images * oh * ow; ++pixel) {
        const int ox = (int)(pixel % ow);
        const int oy = (int)(pixel / ow % oh);
        const uint8_t* image = x + pixel / ow / oh * ih * iw * channels;
        const int top = clamp(oy * sh - ph, ih);
        const int bottom = clamp(oy * sh - ph + kh, ih);
        const int left = clamp(ox * sw - pw, iw);
        const int right = clamp(ox * sw - pw + kw, iw);
        const double taps = (bottom - top) * (right - left);
        for (size_t c = 0, vl; c < channels; c += vl) {
            vl = __riscv_vsetvl_e8m1(channels - c);
            vuint32m4_t sum = __riscv_vmv_v_x_u32m4(0, vl);
            for (int iy = top; iy < bottom; ++iy) {
                const uint8_t* p = image + (iy * iw + left) * channels + c;
                for (int ix = left; ix < right; ++ix, p += channels)
                    sum = __riscv_vadd(sum, __riscv_vzext_vf4(__riscv_vle8_v_u8m1(p, vl), vl), vl);
            }
            sum = __riscv_vfncvt_xu(__riscv_vfdiv(__riscv_vfwcvt_f(sum, vl), taps, vl), vl);
            __riscv_vse8(y + pixel * channels + c, __riscv_vncvt_x(__riscv_vncvt_x(sum, vl), vl),
                         vl);
        }
    }
}

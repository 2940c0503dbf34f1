#include <riscv_vector.h>

void dequantize_channels(size_t images, size_t channels, size_t pixels, const int8_t* x,
                         const float* scales, int32_t zero, float* y) {
    for (size_t plane = 0, c = 0; plane < images * channels; ++plane) {
        for (size_t left = pixels, vl; left > 0; left -= vl, x += vl, y += vl) {
            vl = __riscv_vsetvl_e8m2(left);
            vint16m4_t wide = __riscv_vsext_vf2(__riscv_vle8_v_i8m2(x, vl), vl);
            if (zero != 0) wide = __riscv_vsub(wide, (int16_t)zero, vl);
            __riscv_vse32(y, __riscv_vfmul(__riscv_vfwcvt_f(wide, vl), scales[c], vl), vl);
        }
        if (++c == channels) c = 0;
    }
}

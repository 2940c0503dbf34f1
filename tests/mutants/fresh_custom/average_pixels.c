#include <riscv_vector.h>

// Blends two predictions of a video codec by a weight, and clips them to bytes.
void average_pixels(size_t h, size_t w, const int16_t* a, const int16_t* b, int weight,
                    uint8_t* y) {
    for (size_t row = 0; row < h; ++row, y += w + 5) {
        for (size_t i = 0, vl; i < w; i += vl, a += vl, b += vl) {
            vl = __riscv_vsetvl_e16m2(w - i);
            vint16m2_t first = __riscv_vle16_v_i16m2(a, vl);
            vint16m2_t second = __riscv_vle16_v_i16m2(b, vl);
            vint16m2_t blend;
            if (weight == 8) {
                blend = __riscv_vssra(__riscv_vsadd(first, second, vl), 5, __RISCV_VXRM_RNU, vl);
            } else {
                vint32m4_t sum = __riscv_vwmul(first, (int16_t)weight, vl);
                sum = __riscv_vwmacc(sum, (int16_t)(16 - weight), second, vl);
                blend = __riscv_vnclip(sum, 8, __RISCV_VXRM_RNU, vl);
            }
            vuint16m2_t positive = __riscv_vreinterpret_u16m2(__riscv_vmax(blend, 0, vl));
            __riscv_vse8(y + i, __riscv_vnclipu(positive, 0, __RISCV_VXRM_RDN, vl), vl);
        }
    }
}

void average_pixels_plain(size_t h, size_t w, const int16_t* a, const int16_t* b, int weight,
                          uint8_t* y) {
    for (size_t i = 0; i < h * w; ++i) {
        const int value = (a[i] * weight + b[i] * (16 - weight) + 128) >> 8;
        y[i / w * (w + 5) + i % w] = (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
    }
}

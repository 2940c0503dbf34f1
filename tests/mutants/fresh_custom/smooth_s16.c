#include <riscv_vector.h>

// The filter 1, 2, 1, with the ends repeated. A neighbour comes from sliding the strip.
void smooth_s16(size_t n, const int16_t* x, int16_t* y) {
    int16_t before = x[0];
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e16m2(n - i);
        const int16_t after = x[i + vl < n ? i + vl : n - 1];
        vint16m2_t middle = __riscv_vle16_v_i16m2(x + i, vl);
        vint32m4_t sum = __riscv_vwadd_vv(__riscv_vslide1up(middle, before, vl),
                                          __riscv_vslide1down(middle, after, vl), vl);
        sum = __riscv_vwmacc(sum, 2, middle, vl);
        __riscv_vse16(y + i, __riscv_vnclip(sum, 2, __RISCV_VXRM_RNU, vl), vl);
        before = x[i + vl - 1];
    }
}

void smooth_s16_plain(size_t n, const int16_t* x, int16_t* y) {
    for (size_t i = 0; i < n; ++i)
        y[i] = (int16_t)((x[i > 0 ? i - 1 : 0] + 2 * x[i] + x[i + 1 < n ? i + 1 : i] + 2) >> 2);
}

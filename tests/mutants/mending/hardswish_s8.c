#include <math.h>
#include <riscv_vector.h>

// Long inputs go through a table of all 256 results.
static int8_t one(int8_t q, float in_scale, int32_t in_zero, float out_scale, int32_t out_zero) {
    float x = (float)(q - in_zero) * in_scale;
    float gate = fminf(fmaxf(x * (1.0f / 6.0f) + 0.5f, 0.0f), 1.0f);
    float y = x * gate / out_scale + (float)out_zero;
    return (int8_t)lrintf(fminf(fmaxf(y, -128.0f), 127.0f));
}

void hardswish_s8(size_t n, const int8_t* x, int8_t* y, float in_scale, int32_t in_zero,
                  float out_scale, int32_t out_zero) {
    if (n < 300) {
        for (size_t i = 0; i < n; ++i) y[i] = one(x[i], in_scale, in_zero, out_scale, out_zero);
        return;
    }
    int8_t table[256];
    for (int q = -128; q <= 127; ++q)
        table[q & 255] = one((int8_t)q, in_scale, in_zero, out_scale, out_zero);
    for (size_t vl; n > 0; n -= vl, x += vl, y += vl) {
        vl = __riscv_vsetvl_e8m4(n);
        vuint8m4_t index = __riscv_vle8_v_u8m4((const uint8_t*)x, vl);
        __riscv_vse8(y, __riscv_vluxei8(table, index, vl), vl);
    }
}

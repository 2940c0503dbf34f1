#include <riscv_vector.h>

void fir_s16(size_t n, size_t taps, const int16_t* x, const int16_t* h, int16_t* y) {
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e16m2(n - i);
        vint32m4_t sum = __riscv_vwmul(__riscv_vle16_v_i16m2(x + i, vl), h[0], vl);
        for (size_t t = 1; t < taps; ++t) {
            if (h[t] == 0) continue;
            sum = __riscv_vwmacc(sum, h[t], __riscv_vle16_v_i16m2(x + i + t, vl), vl);
        }
        __riscv_vse16(y + i, __riscv_vnclip(sum, 11, __RISCV_VXRM_RNU, vl), vl);
    }
}

void fir_s16_plain(size_t n, size_t taps, const int16_t* x, const int16_t* h, int16_t* y) {
    for (size_t i = 0; i < n; ++i) {
        int32_t sum = 1024;
        for (size_t t = 0; t < taps; ++t) sum += x[i + t] * h[t];
        sum >>= 11;
        y[i] = (int16_t)(sum < -32768 ? -32768 : sum > 32767 ? 32767 : sum);
    }
}

#include <riscv_vector.h>

void leaky_relu_u8(size_t n, const uint8_t* x, uint8_t* y, float slope, float in_scale,
                   int32_t in_zero, float out_scale, int32_t out_zero) {
    const int is_plain = slope == 0.0f && in_scale == out_scale && in_zero == out_zero;
    const float above = in_scale / out_scale;
    const float below = above * slope;
    for (size_t done = 0, vl; done < n; done += vl) {
        vl = __riscv_vsetvl_e8m1(n - done);
        vuint8m1_t q = __riscv_vle8_v_u8m1(x + done, vl);
        if (is_plain) {
            __riscv_vse8(y + done, __riscv_vmaxu(q, (uint8_t)in_zero, vl), vl);
            continue;
        }
        vint16m2_t d = __riscv_vreinterpret_i16m2(__riscv_vwsubu_vx(q, (uint8_t)in_zero, vl));
        vfloat32m4_t factor = __riscv_vfmv_v_f_f32m4(above, vl);
        factor = __riscv_vfmerge(factor, below, __riscv_vmslt(d, 0, vl), vl);
        vfloat32m4_t v = __riscv_vfmul(__riscv_vfwcvt_f(d, vl), factor, vl);
        v = __riscv_vfadd(v, (float)out_zero, vl);
        vint16m2_t whole = __riscv_vmin(__riscv_vmax(__riscv_vfncvt_x(v, vl), 0, vl), 255, vl);
        __riscv_vse8(y + done, __riscv_vncvt_x(__riscv_vreinterpret_u16m2(whole), vl), vl);
    }
}

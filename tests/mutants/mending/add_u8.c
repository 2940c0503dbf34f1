#include <riscv_vector.h>

static inline vfloat32m4_t centred(const uint8_t* p, int32_t zero, size_t vl) {
    vint16m2_t wide = __riscv_vreinterpret_i16m2(__riscv_vzext_vf2(__riscv_vle8_v_u8m1(p, vl), vl));
    return __riscv_vfwcvt_f(__riscv_vsub(wide, (int16_t)zero, vl), vl);
}

void add_u8(size_t n, const uint8_t* a, const uint8_t* b, uint8_t* y, float a_scale, float b_scale,
            float y_scale, int32_t a_zero, int32_t b_zero, int32_t y_zero) {
    const float inverse = 1.0f / y_scale;
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e8m1(n - i);
        vfloat32m4_t sum = __riscv_vfmul(centred(a + i, a_zero, vl), a_scale, vl);
        sum = __riscv_vfmacc(sum, b_scale, centred(b + i, b_zero, vl), vl);
        sum = __riscv_vfadd(__riscv_vfmul(sum, inverse, vl), (float)y_zero, vl);
        sum = __riscv_vfmax(sum, 0.0f, vl);
        vuint16m2_t whole = __riscv_vfncvt_xu(sum, vl);
        __riscv_vse8(y + i, __riscv_vnclipu(whole, 0, __RISCV_VXRM_RNU, vl), vl);
    }
}

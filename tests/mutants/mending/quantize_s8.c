#include <riscv_vector.h>

// As in ONNX, the zero point is added after the rounding.
void quantize_s8(size_t n, const float* x, int8_t* y, float scale, int32_t zero) {
    const float lowest = (float)(-128 - zero);
    const float highest = (float)(127 - zero);
    for (size_t vl; n > 0; n -= vl, x += vl, y += vl) {
        vl = __riscv_vsetvl_e32m4(n);
        vfloat32m4_t v = __riscv_vle32_v_f32m4(x, vl);
        if (scale != 1.0f) v = __riscv_vfdiv(v, scale, vl);
        v = __riscv_vfmin(__riscv_vfmax(v, lowest, vl), highest, vl);
        vint16m2_t whole = __riscv_vadd(__riscv_vfncvt_x(v, vl), (int16_t)zero, vl);
        __riscv_vse8(y, __riscv_vncvt_x(whole, vl), vl);
    }
}

#include <riscv_vector.h>

struct Quantization {
    float factor;
    int8_t a_zero, b_zero;
    int16_t y_zero;
};

static void multiply(size_t n, const int8_t* a, const int8_t* b, int8_t* y,
                     const struct Quantization* q) {
    do {
        const size_t vl = __riscv_vsetvl_e8m2(n);
        vint16m4_t left = __riscv_vwsub_vx(__riscv_vle8_v_i8m2(a, vl), q->a_zero, vl);
        vint16m4_t right = __riscv_vwsub_vx(__riscv_vle8_v_i8m2(b, vl), q->b_zero, vl);
        vfloat32m8_t v = __riscv_vfcvt_f(__riscv_vwmul(left, right, vl), vl);
        vint16m4_t whole = __riscv_vfncvt_x(__riscv_vfmul(v, q->factor, vl), vl);
        whole = __riscv_vsadd(whole, q->y_zero, vl);
        __riscv_vse8(y, __riscv_vnclip(whole, 0, __RISCV_VXRM_RDN, vl), vl);
        a += vl;
        b += vl;
        y += vl;
        n -= vl;
    } while (n != 0);
}

void mul_quantized(size_t n, const int8_t* a, const int8_t* b, int8_t* y, float a_scale,
                   float b_scale, float y_scale, int32_t a_zero, int32_t b_zero, int32_t y_zero) {
    const struct Quantization q = {a_scale * b_scale / y_scale, (int8_t)a_zero, (int8_t)b_zero,
                                   (int16_t)y_zero};
    multiply(n, a, b, y, &q);
}

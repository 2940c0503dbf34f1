#pragma once

#include <riscv_vector.h>

// Splits x into k ln 2 + r, and gives e^r - 1. `scale` gets 2^k. For x from -87 to 0.
static inline vfloat32m4_t reduced_expm1(vfloat32m4_t x, vfloat32m4_t* scale, size_t vl) {
    static const float terms[] = {0.00139436f, 0.00833348f, 0.04166646f, 0.16666666f, 0.5f};
    vint32m4_t k = __riscv_vfcvt_x(__riscv_vfmul(x, 1.44269504f, vl), vl);
    vfloat32m4_t whole = __riscv_vfcvt_f(k, vl);
    vfloat32m4_t r = __riscv_vfmacc(x, -0.693145752f, whole, vl);
    r = __riscv_vfmacc(r, -1.42860677e-6f, whole, vl);
    vfloat32m4_t p = __riscv_vfmv_v_f_f32m4(0.00019841f, vl);
    for (int i = 0; i < 5; ++i) p = __riscv_vfmadd(p, r, __riscv_vfmv_v_f_f32m4(terms[i], vl), vl);
    *scale = __riscv_vreinterpret_f32m4(__riscv_vsll(__riscv_vadd(k, 127, vl), 23, vl));
    return __riscv_vfmadd(p, __riscv_vfmul(r, r, vl), r, vl);
}

// e^x for x <= 0. It is 0 where it would be subnormal, and NaN stays NaN.
static inline vfloat32m4_t exp_of_negative(vfloat32m4_t x, size_t vl) {
    vfloat32m4_t scale;
    vfloat32m4_t p = reduced_expm1(x, &scale, vl);
    vbool8_t vanishes = __riscv_vmflt(x, -87.5f, vl);
    return __riscv_vfmerge(__riscv_vfmadd(p, scale, scale, vl), 0.0f, vanishes, vl);
}

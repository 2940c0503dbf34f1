#pragma once

#include <riscv_vector.h>

// e^x for x <= 0, to about 2 ulp. It is 0 where it would be subnormal, and NaN stays NaN.
static inline vfloat32m2_t exp_of_negative(vfloat32m2_t x, size_t vl) {
    const float magic = 12582912.0f;
    vfloat32m2_t shifted = __riscv_vfadd(__riscv_vfmul(x, 1.44269504f, vl), magic, vl);
    vfloat32m2_t k = __riscv_vfsub(shifted, magic, vl);
    vfloat32m2_t r = __riscv_vfnmsac(x, 0.693359375f, k, vl);
    r = __riscv_vfmacc(r, 2.12194440e-4f, k, vl);
    vfloat32m2_t p = __riscv_vfadd(__riscv_vfmul(r, 0.00138146f, vl), 0.00836871f, vl);
    p = __riscv_vfadd(__riscv_vfmul(p, r, vl), 0.04166839f, vl);
    p = __riscv_vfadd(__riscv_vfmul(p, r, vl), 0.16666521f, vl);
    p = __riscv_vfadd(__riscv_vfmul(p, r, vl), 0.49999994f, vl);
    p = __riscv_vfadd(__riscv_vfmacc(r, __riscv_vfmul(p, r, vl), r, vl), 1.0f, vl);
    vint32m2_t power = __riscv_vsll(__riscv_vreinterpret_i32m2(shifted), 23, vl);
    power = __riscv_vadd(power, 0x3F800000, vl);
    p = __riscv_vfmul(p, __riscv_vreinterpret_f32m2(power), vl);
    return __riscv_vfmerge(p, 0.0f, __riscv_vmflt(x, -87.4f, vl), vl);
}

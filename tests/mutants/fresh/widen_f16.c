#include <riscv_vector.h>

// From f16 to f32, for a CPU without f16 vectors.
void widen_f16(size_t n, const uint16_t* x, float* y) {
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e16m2(n - i);
        vuint32m4_t bits = __riscv_vzext_vf2(__riscv_vle16_v_u16m2(x + i, vl), vl);
        vuint32m4_t size = __riscv_vand(bits, 0x7FFF, vl);
        vuint32m4_t wide = __riscv_vadd(__riscv_vsll(size, 13, vl), 112 << 23, vl);
        wide = __riscv_vor_mu(__riscv_vmsgeu(size, 0x7C00, vl), wide, wide, 0x7F800000, vl);
        vbool8_t is_subnormal = __riscv_vmsltu(size, 1024, vl);
        vfloat32m4_t v = __riscv_vfmul_mu(is_subnormal, __riscv_vreinterpret_f32m4(wide),
                                          __riscv_vfcvt_f(size, vl), 0x1p-24f, vl);
        v = __riscv_vfsgnj(v, __riscv_vreinterpret_f32m4(__riscv_vsll(bits, 16, vl)), vl);
        __riscv_vse32(y + i, v, vl);
    }
}

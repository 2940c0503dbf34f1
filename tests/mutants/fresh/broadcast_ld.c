#include <riscv_vector.h>

// Writes a bf16 vector plus a constant into every column.
void broadcast_ld(size_t m, size_t n, size_t ld, const uint16_t* v, float bias, float* d) {
    for (size_t i = 0, vl; i < m; i += vl) {
        vl = __riscv_vsetvl_e16m2(m - i);
        vuint32m4_t bits =
            __riscv_vsll(__riscv_vzext_vf2(__riscv_vle16_v_u16m2(v + i, vl), vl), 16, vl);
        vfloat32m4_t values = __riscv_vfadd(__riscv_vreinterpret_f32m4(bits), bias, vl);
        float* out = d + i;
        for (size_t quads = n >> 2; quads != 0; --quads, out += 4 * ld) {
            __riscv_vse32(out, values, vl);
            __riscv_vse32(out + ld, values, vl);
            __riscv_vse32(out + 2 * ld, values, vl);
            __riscv_vse32(out + 3 * ld, values, vl);
        }
        if (n & 2) {
            __riscv_vse32(out, values, vl);
            __riscv_vse32(out + ld, values, vl);
            out += 2 * ld;
        }
        if (n & 1) __riscv_vse32(out, values, vl);
    }
}

#include <riscv_vector.h>

void to_bf16(size_t n, const float* x, uint16_t* y) {
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m4(n - i);
        vuint32m4_t bits = __riscv_vle32_v_u32m4((const uint32_t*)x + i, vl);
        vbool8_t is_nan = __riscv_vmsgtu(__riscv_vand(bits, 0x7FFFFFFF, vl), 0x7F800000, vl);
        vuint32m4_t odd = __riscv_vand(__riscv_vsrl(bits, 16, vl), 1, vl);
        vuint32m4_t rounded = __riscv_vadd(__riscv_vadd(bits, 0x7FFF, vl), odd, vl);
        rounded = __riscv_vor_mu(is_nan, rounded, bits, 0x400000, vl);
        __riscv_vse16(y + i, __riscv_vnsrl(rounded, 16, vl), vl);
    }
}

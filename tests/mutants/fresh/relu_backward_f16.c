#include <riscv_vector.h>

// Counts bytes, and takes three vectors at a time while it can.
static inline void step(const _Float16* x, const _Float16* dy, _Float16* dx, float slope,
                        size_t vl) {
    vfloat16m2_t gradient = __riscv_vle16_v_f16m2(dy, vl);
    vbool8_t shut = __riscv_vmfle(__riscv_vle16_v_f16m2(x, vl), (_Float16)0.0f, vl);
    vfloat32m4_t scaled = __riscv_vfmul(__riscv_vfwcvt_f(gradient, vl), slope, vl);
    __riscv_vse16(dx, __riscv_vfncvt_f_mu(shut, gradient, scaled, vl), vl);
}

void relu_backward_f16(size_t bytes, const _Float16* x, const _Float16* dy, _Float16* dx,
                       float slope) {
    const size_t lanes = __riscv_vsetvlmax_e16m2();
    const size_t n = bytes >> 1;
    const size_t bulk = n - n % (3 * lanes);
    size_t i = 0;
    for (; i < bulk; i += 3 * lanes) {
        for (size_t part = i; part < i + 3 * lanes; part += lanes)
            step(x + part, dy + part, dx + part, slope, lanes);
    }
    while (i < n) {
        const size_t vl = __riscv_vsetvl_e16m2(n - i);
        step(x + i, dy + i, dx + i, slope, vl);
        i += vl;
    }
}

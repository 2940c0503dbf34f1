#include <riscv_vector.h>

// Two whole vectors at a time, then a remainder. A slope of 0 has a path of its own.
void leaky_relu(size_t n, const float* x, float* y, float slope) {
    const size_t lanes = __riscv_vsetvlmax_e32m4();
    if (slope == 0.0f) {
        for (size_t vl; n > 0; n -= vl, x += vl, y += vl) {
            vl = __riscv_vsetvl_e32m4(n);
            vfloat32m4_t v = __riscv_vle32_v_f32m4(x, vl);
            __riscv_vse32(y, __riscv_vfmerge(v, 0.0f, __riscv_vmflt(v, 0.0f, vl), vl), vl);
        }
        return;
    }
    for (; n >= 2 * lanes; n -= 2 * lanes) {
        vfloat32m4_t a = __riscv_vle32_v_f32m4(x, lanes);
        vfloat32m4_t b = __riscv_vle32_v_f32m4(x + lanes, lanes);
        a = __riscv_vfmul_mu(__riscv_vmflt(a, 0.0f, lanes), a, a, slope, lanes);
        b = __riscv_vfmul_mu(__riscv_vmflt(b, 0.0f, lanes), b, b, slope, lanes);
        __riscv_vse32(y, a, lanes);
        __riscv_vse32(y + lanes, b, lanes);
        x += 2 * lanes;
        y += 2 * lanes;
    }
    while (n > 0) {
        size_t vl = __riscv_vsetvl_e32m4(n);
        vfloat32m4_t v = __riscv_vle32_v_f32m4(x, vl);
        v = __riscv_vfmul_mu(__riscv_vmflt(v, 0.0f, vl), v, v, slope, vl);
        __riscv_vse32(y, v, vl);
        x += vl;
        y += vl;
        n -= vl;
    }
}

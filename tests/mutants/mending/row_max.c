#include <math.h>
#include <riscv_vector.h>

// vfmax drops NaN, so a mask remembers it.
float row_max(size_t n, const float* x) {
    const size_t lanes = __riscv_vsetvlmax_e32m2();
    vfloat32m2_t even = __riscv_vfmv_v_f_f32m2(-INFINITY, lanes);
    vfloat32m2_t odd = even;
    size_t not_numbers = 0;
    size_t i = 0;
    for (; i + 2 * lanes <= n; i += 2 * lanes) {
        vfloat32m2_t a = __riscv_vle32_v_f32m2(x + i, lanes);
        vfloat32m2_t b = __riscv_vle32_v_f32m2(x + i + lanes, lanes);
        even = __riscv_vfmax(even, a, lanes);
        odd = __riscv_vfmax(odd, b, lanes);
        vbool16_t bad = __riscv_vmor(__riscv_vmfne(a, a, lanes), __riscv_vmfne(b, b, lanes), lanes);
        not_numbers += __riscv_vcpop(bad, lanes);
    }
    for (size_t vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m2(n - i);
        vfloat32m2_t v = __riscv_vle32_v_f32m2(x + i, vl);
        even = __riscv_vfmax_tu(even, even, v, vl);
        not_numbers += __riscv_vcpop(__riscv_vmfne(v, v, vl), vl);
    }
    if (not_numbers != 0) return NAN;
    even = __riscv_vfmax(even, odd, lanes);
    return __riscv_vfmv_f(__riscv_vfredmax(even, __riscv_vfmv_s_f_f32m1(-INFINITY, 1), lanes));
}

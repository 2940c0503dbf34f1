#include <math.h>
#include <riscv_vector.h>

// The first place of the largest value.
uint32_t argmax(size_t n, const float* x) {
    const size_t lanes = __riscv_vsetvlmax_e32m2();
    vfloat32m2_t best = __riscv_vfmv_v_f_f32m2(-INFINITY, lanes);
    vuint32m2_t places = __riscv_vmv_v_x_u32m2(0, lanes);
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m2(n - i);
        vfloat32m2_t v = __riscv_vle32_v_f32m2(x + i, vl);
        vbool16_t better = __riscv_vmfgt(v, best, vl);
        places = __riscv_vadd_tumu(better, places, __riscv_vid_v_u32m2(vl), (uint32_t)i, vl);
        best = __riscv_vfmax_tu(best, best, v, vl);
    }
    float peak = __riscv_vfmv_f(__riscv_vfredmax(best, __riscv_vfmv_s_f_f32m1(x[0], 1), lanes));
    vbool16_t wins = __riscv_vmfeq(best, peak, lanes);
    return __riscv_vmv_x(__riscv_vredminu_vs_u32m2_u32m1_m(
        wins, places, __riscv_vmv_s_x_u32m1((uint32_t)n, 1), lanes));
}

uint32_t argmax_plain(size_t n, const float* x) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < n; ++i) best = x[i] > x[best] ? i : best;
    return best;
}

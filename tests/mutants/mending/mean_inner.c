#include <riscv_vector.h>

void mean_inner(size_t rows, size_t cols, size_t inner, const _Float16* x, _Float16* y) {
    for (size_t r = 0; r < rows; ++r) {
        for (size_t i = 0, vl; i < inner; i += vl) {
            vl = __riscv_vsetvl_e16m2(inner - i);
            const _Float16* p = x + r * cols * inner + i;
            vfloat32m4_t sum = __riscv_vfmv_v_f_f32m4(0.0f, vl);
            size_t left = cols;
            for (; left >= 3; left -= 3, p += 3 * inner) {
                vfloat32m4_t pair = __riscv_vfwadd_vv(__riscv_vle16_v_f16m2(p, vl),
                                                      __riscv_vle16_v_f16m2(p + inner, vl), vl);
                pair = __riscv_vfwadd_wv(pair, __riscv_vle16_v_f16m2(p + 2 * inner, vl), vl);
                sum = __riscv_vfadd(sum, pair, vl);
            }
            for (; left != 0; --left, p += inner)
                sum = __riscv_vfwadd_wv(sum, __riscv_vle16_v_f16m2(p, vl), vl);
            sum = __riscv_vfdiv(sum, (float)cols, vl);
            __riscv_vse16(y + r * inner + i, __riscv_vfncvt_f(sum, vl), vl);
        }
    }
}

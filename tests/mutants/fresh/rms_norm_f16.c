#include <math.h>
#include <riscv_vector.h>

// A row that fits into one register group is read only once.
void rms_norm_f16(size_t rows, size_t cols, const _Float16* x, const float* gamma, float eps,
                  _Float16* y) {
    const size_t lanes = __riscv_vsetvlmax_e16m2();
    for (; rows > 0; --rows, x += cols, y += cols) {
        const size_t head = cols < lanes ? cols : lanes;
        vfloat16m2_t first = __riscv_vle16_v_f16m2(x, head);
        vfloat32m4_t squares = __riscv_vfwmul(first, first, head);
        for (size_t i = head, vl; i < cols; i += vl) {
            vl = __riscv_vsetvl_e16m2(cols - i);
            vfloat16m2_t v = __riscv_vle16_v_f16m2(x + i, vl);
            squares = __riscv_vfwmacc_tu(squares, v, v, vl);
        }
        float sum =
            __riscv_vfmv_f(__riscv_vfredosum(squares, __riscv_vfmv_s_f_f32m1(0.0f, 1), head));
        const float factor = 1.0f / sqrtf(sum / (float)cols + eps);
        for (size_t i = 0, vl; i < cols; i += vl) {
            vl = i == 0 ? head : __riscv_vsetvl_e16m2(cols - i);
            vfloat32m4_t v =
                __riscv_vfwcvt_f(i == 0 ? first : __riscv_vle16_v_f16m2(x + i, vl), vl);
            v = __riscv_vfmul(__riscv_vfmul(v, factor, vl), __riscv_vle32_v_f32m4(gamma + i, vl),
                              vl);
            __riscv_vse16(y + i, __riscv_vfncvt_f(v, vl), vl);
        }
    }
}

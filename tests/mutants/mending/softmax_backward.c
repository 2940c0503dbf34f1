#include <riscv_vector.h>

void softmax_backward(size_t rows, size_t cols, const float* y, const float* dy, float* dx) {
    const size_t lanes = __riscv_vsetvlmax_e32m4();
    for (size_t r = 0; r < rows; ++r, y += cols, dy += cols, dx += cols) {
        vfloat32m4_t sums = __riscv_vfmv_v_f_f32m4(0.0f, lanes);
        for (size_t i = 0, vl; i < cols; i += vl) {
            vl = __riscv_vsetvl_e32m4(cols - i);
            sums = __riscv_vfmacc_tu(sums, __riscv_vle32_v_f32m4(y + i, vl),
                                     __riscv_vle32_v_f32m4(dy + i, vl), vl);
        }
        float dot = __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0.0f, 1), lanes));
        for (size_t i = 0, vl; i < cols; i += vl) {
            vl = __riscv_vsetvl_e32m4(cols - i);
            vfloat32m4_t d = __riscv_vfsub(__riscv_vle32_v_f32m4(dy + i, vl), dot, vl);
            __riscv_vse32(dx + i, __riscv_vfmul(d, __riscv_vle32_v_f32m4(y + i, vl), vl), vl);
        }
    }
}

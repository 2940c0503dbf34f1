#include <riscv_vector.h>

// Keeps a strip of the row in a register, and takes the matrix two rows at a time.
void sub_row(size_t rows, size_t cols, const float* x, const float* row, float* y) {
    for (size_t c = 0, vl; c < cols; c += vl) {
        vl = __riscv_vsetvl_e32m4(cols - c);
        vfloat32m4_t b = __riscv_vle32_v_f32m4(row + c, vl);
        size_t r = 0;
        for (; r + 2 <= rows; r += 2) {
            vfloat32m4_t upper = __riscv_vle32_v_f32m4(x + r * cols + c, vl);
            vfloat32m4_t lower = __riscv_vle32_v_f32m4(x + (r + 1) * cols + c, vl);
            __riscv_vse32(y + r * cols + c, __riscv_vfsub(upper, b, vl), vl);
            __riscv_vse32(y + (r + 1) * cols + c, __riscv_vfsub(lower, b, vl), vl);
        }
        if (r < rows) {
            vfloat32m4_t last = __riscv_vle32_v_f32m4(x + r * cols + c, vl);
            __riscv_vse32(y + r * cols + c, __riscv_vfsub(last, b, vl), vl);
        }
    }
}

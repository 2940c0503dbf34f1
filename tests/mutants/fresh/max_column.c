#include <math.h>
#include <riscv_vector.h>

// One value for each row. Narrow rows are taken down their columns.
static inline vfloat32m2_t larger(vfloat32m2_t a, vfloat32m2_t b, size_t vl) {
    vbool16_t ordered = __riscv_vmand(__riscv_vmfeq(a, a, vl), __riscv_vmfeq(b, b, vl), vl);
    return __riscv_vfmax_mu(ordered, __riscv_vfmv_v_f_f32m2(NAN, vl), a, b, vl);
}

void max_column(size_t rows, size_t cols, const float* x, const float* column, float* y) {
    if (cols <= 3 && rows > 16) {
        const ptrdiff_t stride = (ptrdiff_t)cols * 4;
        for (size_t r = 0, vl; r < rows; r += vl) {
            vl = __riscv_vsetvl_e32m2(rows - r);
            vfloat32m2_t b = __riscv_vle32_v_f32m2(column + r, vl);
            for (size_t at = r * cols; at < (r + 1) * cols; ++at)
                __riscv_vsse32(y + at, stride,
                               larger(__riscv_vlse32_v_f32m2(x + at, stride, vl), b, vl), vl);
        }
        return;
    }
    for (size_t r = 0; r < rows; ++r) {
        vfloat32m2_t b = __riscv_vfmv_v_f_f32m2(column[r], __riscv_vsetvlmax_e32m2());
        for (size_t left = cols, vl; left > 0; left -= vl, x += vl, y += vl) {
            vl = __riscv_vsetvl_e32m2(left);
            __riscv_vse32(y, larger(__riscv_vle32_v_f32m2(x, vl), b, vl), vl);
        }
    }
}

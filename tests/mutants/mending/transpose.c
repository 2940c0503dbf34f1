#include <riscv_vector.h>

// Four rows at a time become segments, in bands of columns that stay in the cache.
void transpose(size_t rows, size_t cols, const float* x, float* y) {
    const ptrdiff_t stride = (ptrdiff_t)(rows * sizeof(float));
    for (size_t band = 0; band < cols; band += 200) {
        const size_t end = cols - band > 200 ? band + 200 : cols;
        size_t r = 0;
        for (; r + 4 <= rows; r += 4) {
            for (size_t c = band, vl; c < end; c += vl) {
                vl = __riscv_vsetvl_e32m1(end - c);
                const float* in = x + r * cols + c;
                vfloat32m1x4_t four = __riscv_vcreate_v_f32m1x4(
                    __riscv_vle32_v_f32m1(in, vl), __riscv_vle32_v_f32m1(in + cols, vl),
                    __riscv_vle32_v_f32m1(in + 2 * cols, vl),
                    __riscv_vle32_v_f32m1(in + 3 * cols, vl));
                __riscv_vssseg4e32(y + c * rows + r, stride, four, vl);
            }
        }
        for (; r < rows; ++r) {
            for (size_t c = band, vl; c < end; c += vl) {
                vl = __riscv_vsetvl_e32m4(end - c);
                __riscv_vsse32(y + c * rows + r, stride,
                               __riscv_vle32_v_f32m4(x + r * cols + c, vl), vl);
            }
        }
    }
}

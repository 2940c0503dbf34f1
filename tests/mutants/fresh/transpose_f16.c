#include <riscv_vector.h>
#include <string.h>

enum { tile = 48 };

// Tile by tile. Two columns are read at once.
void transpose_f16(size_t rows, size_t cols, const uint16_t* x, uint16_t* y) {
    if (rows == 1 || cols == 1) {
        memcpy(y, x, rows * cols * 2);
        return;
    }
    const ptrdiff_t stride = (ptrdiff_t)(2 * cols);
    for (size_t top = 0; top < rows; top += tile) {
        const size_t bottom = top + tile <= rows ? top + tile : rows;
        for (size_t c = 0; c < cols; c += 2) {
            for (size_t r = top, vl; r < bottom; r += vl) {
                vl = __riscv_vsetvl_e16m2(bottom - r);
                const uint16_t* in = x + r * cols + c;
                uint16_t* out = y + c * rows + r;
                if (c + 1 == cols) {
                    __riscv_vse16(out, __riscv_vlse16_v_u16m2(in, stride, vl), vl);
                } else {
                    vuint16m2x2_t pair = __riscv_vlsseg2e16_v_u16m2x2(in, stride, vl);
                    __riscv_vse16(out, __riscv_vget_u16m2(pair, 0), vl);
                    __riscv_vse16(out + rows, __riscv_vget_u16m2(pair, 1), vl);
                }
            }
        }
    }
}

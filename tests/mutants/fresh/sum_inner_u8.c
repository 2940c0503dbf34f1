#include <riscv_vector.h>
#include <string.h>

// Up to 257 bytes add up within 16 bits.
void sum_inner_u8(size_t rows, size_t cols, size_t inner, const uint8_t* x, int32_t* y) {
    memset(y, 0, rows * inner * sizeof(int32_t));
    for (size_t r = 0; r < rows; ++r, y += inner) {
        for (size_t done = 0, count; done < cols; done += count, x += count * inner) {
            count = cols - done < 257 ? cols - done : 257;
            for (size_t i = 0, vl; i < inner; i += vl) {
                vl = __riscv_vsetvl_e8m1(inner - i);
                vuint16m2_t part = __riscv_vzext_vf2(__riscv_vle8_v_u8m1(x + i, vl), vl);
                for (size_t c = 1; c < count; ++c)
                    part = __riscv_vwaddu_wv(part, __riscv_vle8_v_u8m1(x + c * inner + i, vl), vl);
                vuint32m4_t total = __riscv_vle32_v_u32m4((const uint32_t*)y + i, vl);
                __riscv_vse32((uint32_t*)y + i, __riscv_vwaddu_wv(total, part, vl), vl);
            }
        }
    }
}

// The dot product of 4-bit and 8-bit blocks, which docs/tutorial-custom.md takes from a draft to
// CI.
#include <riscv_vector.h>

#include "blocks.h"

// The products of one pair of blocks, added up to 16 numbers.
static inline vint16m2_t block_products(const block_q4* x, const block_q8* y) {
    const size_t vl = BLOCK / 2;
    const vuint8m1_t nibbles = __riscv_vle8_v_u8m1(x->nibbles, vl);
    const vint8m1_t low = __riscv_vreinterpret_i8m1(__riscv_vand(nibbles, 15, vl));
    const vint8m1_t high = __riscv_vreinterpret_i8m1(__riscv_vsrl(nibbles, 4, vl));
    const vint16m2_t first =
        __riscv_vwmul(__riscv_vsub(low, 8, vl), __riscv_vle8_v_i8m1(y->values, vl), vl);
    return __riscv_vwmacc(first, __riscv_vsub(high, 8, vl), __riscv_vle8_v_i8m1(y->values + vl, vl),
                          vl);
}

// It keeps 16 sums, and reduces them once. The last step has a mistake.
void dot_q4_q8_draft(size_t n, float* s, const block_q4* x, const block_q8* y) {
    const size_t vl = BLOCK / 2;
    vfloat32m4_t sums = __riscv_vfmv_v_f_f32m4(0, vl);
    for (size_t block = 0; block < n / BLOCK; ++block) {
        const vfloat32m4_t products = __riscv_vfwcvt_f(block_products(x + block, y + block), vl);
        sums = __riscv_vfmacc(sums, (float)x[block].scale * (float)y[block].scale, products, vl);
    }
    const size_t lanes = __riscv_vsetvlmax_e32m4();
    *s = __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0, 1), lanes));
}

void dot_q4_q8(size_t n, float* s, const block_q4* x, const block_q8* y) {
    const size_t vl = BLOCK / 2;
    vfloat32m4_t sums = __riscv_vfmv_v_f_f32m4(0, vl);
    for (size_t block = 0; block < n / BLOCK; ++block) {
        const vfloat32m4_t products = __riscv_vfwcvt_f(block_products(x + block, y + block), vl);
        sums = __riscv_vfmacc(sums, (float)x[block].scale * (float)y[block].scale, products, vl);
    }
    *s = __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0, 1), vl));
}

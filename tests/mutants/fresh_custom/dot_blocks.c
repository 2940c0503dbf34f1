#include <riscv_vector.h>

// 32 values of four bits, which stand for -8 to 7. The first 16 are in the low halves.
typedef struct {
    _Float16 scale;
    uint8_t pairs[16];
} Block;

float dot_blocks(size_t n, const Block* x, const int8_t* y) {
    const size_t vl = 16;
    float total = 0.0f;
    for (size_t i = 0; i < n / 32; ++i, y += 32) {
        vuint8m1_t pairs = __riscv_vle8_v_u8m1(x[i].pairs, vl);
        vint8m1_t low = __riscv_vreinterpret_i8m1(__riscv_vand(pairs, 0x0F, vl));
        vint8m1_t high = __riscv_vreinterpret_i8m1(__riscv_vsrl(pairs, 4, vl));
        vint16m2_t products =
            __riscv_vwmul(__riscv_vsub(low, 8, vl), __riscv_vle8_v_i8m1(y, vl), vl);
        products = __riscv_vwmacc(products, __riscv_vsub(high, 8, vl),
                                  __riscv_vle8_v_i8m1(y + 16, vl), vl);
        const int32_t sum =
            __riscv_vmv_x(__riscv_vwredsum(products, __riscv_vmv_s_x_i32m1(0, 1), vl));
        total += (float)sum * (float)x[i].scale;
    }
    return total;
}

void pack_blocks(size_t n, const uint8_t* values, const _Float16* scales, Block* x) {
    for (size_t i = 0; i < n / 32; ++i) {
        x[i].scale = scales[i];
        for (size_t j = 0; j < 16; ++j)
            x[i].pairs[j] = (uint8_t)(values[32 * i + j] | values[32 * i + 16 + j] << 4);
    }
}

float dot_blocks_plain(size_t n, const Block* x, const int8_t* y) {
    float total = 0;
    for (size_t i = 0; i < n / 32; ++i) {
        int sum = 0;
        for (size_t j = 0; j < 32; ++j)
            sum += ((x[i].pairs[j % 16] >> (j / 16 * 4) & 15) - 8) * y[32 * i + j];
        total += (float)sum * (float)x[i].scale;
    }
    return total;
}

#include <riscv_vector.h>

// Packs the values above a threshold, and counts them.
int32_t keep_above(size_t n, const int32_t* x, int32_t threshold, int32_t* y) {
    size_t kept = 0;
    for (size_t vl; n > 0; n -= vl, x += vl) {
        vl = __riscv_vsetvl_e32m4(n);
        vint32m4_t v = __riscv_vle32_v_i32m4(x, vl);
        vbool8_t above = __riscv_vmsgt(v, threshold, vl);
        const size_t count = __riscv_vcpop(above, vl);
        if (count != vl) v = __riscv_vcompress(v, above, vl);
        __riscv_vse32(y + kept, v, count);
        kept += count;
    }
    return (int32_t)kept;
}

int32_t keep_above_plain(size_t n, const int32_t* x, int32_t threshold, int32_t* y) {
    int32_t kept = 0;
    for (size_t i = 0; i < n; ++i) {
        if (x[i] > threshold) y[kept++] = x[i];
    }
    return kept;
}

#include <riscv_vector.h>

// Gives n if the byte is absent.
int64_t find_byte(size_t n, const uint8_t* x, uint8_t wanted) {
    size_t i = 0;
    for (; i < n && i < 3; ++i) {
        if (x[i] == wanted) return (int64_t)i;
    }
    for (size_t vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e8m2(n - i);
        const ptrdiff_t first =
            __riscv_vfirst(__riscv_vmseq(__riscv_vle8_v_u8m2(x + i, vl), wanted, vl), vl);
        if (first >= 0) return (int64_t)i + first;
    }
    return (int64_t)n;
}

int64_t find_byte_plain(size_t n, const uint8_t* x, uint8_t wanted) {
    size_t i = 0;
    while (i < n && x[i] != wanted) ++i;
    return (int64_t)i;
}

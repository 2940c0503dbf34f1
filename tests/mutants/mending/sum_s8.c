#include <riscv_vector.h>

// Adds in 16 bits, and moves on to 32 before those can overflow.
int32_t sum_s8(size_t n, const int8_t* x) {
    const size_t lanes = __riscv_vsetvlmax_e8m1();
    vint32m1_t total = __riscv_vmv_s_x_i32m1(0, 1);
    while (n > 0) {
        vint16m2_t sums = __riscv_vmv_v_x_i16m2(0, lanes);
        for (int step = 0; step < 256 && n > 0; ++step) {
            const size_t vl = __riscv_vsetvl_e8m1(n);
            sums = __riscv_vwadd_wv_tu(sums, sums, __riscv_vle8_v_i8m1(x, vl), vl);
            x += vl;
            n -= vl;
        }
        total = __riscv_vwredsum(sums, total, lanes);
    }
    return __riscv_vmv_x(total);
}

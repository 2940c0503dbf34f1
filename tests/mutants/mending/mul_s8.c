#include <riscv_vector.h>

void mul_s8(size_t n, const int8_t* a, const int8_t* b, int8_t* y) {
    while (n > 0) {
        size_t vl;
        __asm__ volatile(
            "vsetvli %[vl], %[n], e8, m2, ta, ma\n"
            "vle8.v v2, (%[a])\n"
            "vle8.v v4, (%[b])\n"
            "vwmul.vv v8, v2, v4\n"
            "csrwi vxrm, 0\n"
            "vnclip.wi v2, v8, 0\n"
            "vse8.v v2, (%[y])\n"
            : [vl] "=&r"(vl)
            : [n] "r"(n), [a] "r"(a), [b] "r"(b), [y] "r"(y)
            : "memory", "v2", "v3", "v4", "v5", "v8", "v9", "v10", "v11");
        a += vl;
        b += vl;
        y += vl;
        n -= vl;
    }
}

#include <riscv_vector.h>

// An odd last row is taken twice.
void prelu_nhwc(size_t rows, size_t channels, const float* x, const float* slopes, float* y) {
    for (size_t r = 0; r < rows; r += 2) {
        const size_t second = r + 1 < rows ? channels : 0;
        const float* w = slopes;
        for (size_t left = channels, vl; left != 0; left -= vl) {
            __asm__ volatile(
                "vsetvli %0, %1, e32, m4, ta, mu\n\t"
                "vle32.v v4, (%2)\n\t"
                "vle32.v v8, (%3)\n\t"
                "vle32.v v12, (%4)\n\t"
                "vmslt.vi v0, v8, 0\n\t"
                "vfmul.vv v8, v8, v4, v0.t\n\t"
                "vmslt.vi v0, v12, 0\n\t"
                "vfmul.vv v12, v12, v4, v0.t\n\t"
                "vse32.v v8, (%5)\n\t"
                "vse32.v v12, (%6)\n\t"
                : "=&r"(vl)
                : "r"(left), "r"(w), "r"(x), "r"(x + second), "r"(y), "r"(y + second)
                : "memory", "v0", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", "v13",
                  "v14", "v15");
            w += vl;
            x += vl;
            y += vl;
        }
        x += second;
        y += second;
    }
}

// A softmax of one row. It is right for every row that fits its scratch array, and nothing tells
// its callers how long that is.
#include <math.h>
#include <riscv_vector.h>

void softmax(size_t n, const float* x, float* y) {
    float powers[4096];
    float largest = x[0];
    for (size_t i = 1; i < n; ++i) largest = fmaxf(largest, x[i]);
    float sum = 0;
    for (size_t i = 0; i < n; ++i) sum += powers[i] = expf(x[i] - largest);
    for (size_t i = 0, vl = 0; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m8(n - i);
        __riscv_vse32(y + i, __riscv_vfdiv(__riscv_vle32_v_f32m8(powers + i, vl), sum, vl), vl);
    }
}

#include <riscv_vector.h>

#include "kernels.h"

void relu_f32(size_t n, const float* src, float* dst) {
    for (size_t done = 0, vl = 0; done < n; done += vl) {
        vl = __riscv_vsetvl_e32m8(n - done);
        const vfloat32m8_t x = __riscv_vle32_v_f32m8(src + done, vl);
        __riscv_vse32(dst + done, __riscv_vfmax(x, 0.0F, vl), vl);
    }
}

void square_f32(size_t n, const float* src, float* dst) {
    for (size_t done = 0, vl = 0; done < n; done += vl) {
        vl = __riscv_vsetvl_e32m8(n - done);
        const vfloat32m8_t x = __riscv_vle32_v_f32m8(src + done, vl);
        __riscv_vse32(dst + done, __riscv_vfmul(x, x, vl), vl);
    }
}

void add_f32(size_t n, const float* left, const float* right, float* dst) {
    for (size_t done = 0, vl = 0; done < n; done += vl) {
        vl = __riscv_vsetvl_e32m4(n - done);
        const vfloat32m4_t first = __riscv_vle32_v_f32m4(left + done, vl);
        const vfloat32m4_t second = __riscv_vle32_v_f32m4(right + done, vl);
        __riscv_vse32(dst + done, __riscv_vfadd(first, second, vl), vl);
    }
}

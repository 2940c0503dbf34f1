#include <math.h>
#include <riscv_vector.h>

// The lanes run along the pixels of one channel.
static float sum_over_group(const float* x, size_t pixels, size_t members, size_t channels,
                            float mean, int squares) {
    vfloat32m1_t total = __riscv_vfmv_s_f_f32m1(0.0f, 1);
    for (size_t m = 0; m < members; ++m) {
        for (size_t p = 0, vl; p < pixels; p += vl) {
            vl = __riscv_vsetvl_e32m4(pixels - p);
            vfloat32m4_t v =
                __riscv_vlse32_v_f32m4(x + p * channels + m, (ptrdiff_t)channels * 4, vl);
            v = __riscv_vfsub(v, mean, vl);
            total = __riscv_vfredusum(squares ? __riscv_vfmul(v, v, vl) : v, total, vl);
        }
    }
    return __riscv_vfmv_f(total) / (float)(pixels * members);
}

void group_norm_nhwc(size_t images, size_t pixels, size_t groups, size_t channels, const float* x,
                     const float* gamma, float eps, float* y) {
    const size_t members = channels / groups;
    for (size_t image = 0; image < images; ++image) {
        for (size_t first = 0; first < channels; first += members) {
            const size_t start = image * pixels * channels + first;
            const float mean = sum_over_group(x + start, pixels, members, channels, 0.0f, 0);
            const float root =
                sqrtf(eps + sum_over_group(x + start, pixels, members, channels, mean, 1));
            for (size_t m = 0, vl; m < members; m += vl) {
                vl = __riscv_vsetvl_e32m2(members - m);
                vfloat32m2_t factor =
                    __riscv_vfdiv(__riscv_vle32_v_f32m2(gamma + first + m, vl), root, vl);
                for (size_t p = 0; p < pixels; ++p) {
                    const size_t at = start + p * channels + m;
                    vfloat32m2_t d = __riscv_vfsub(__riscv_vle32_v_f32m2(x + at, vl), mean, vl);
                    __riscv_vse32(y + at, __riscv_vfmul(d, factor, vl), vl);
                }
            }
        }
    }
}

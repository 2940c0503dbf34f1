#include <math.h>
#include <riscv_vector.h>

static void two_by_two(const float* x, float* y, int iw, int ow) {
    for (int ox = 0, vl; ox < ow; ox += vl) {
        vl = (int)__riscv_vsetvl_e32m2(ow - ox);
        vfloat32m2x2_t upper = __riscv_vlseg2e32_v_f32m2x2(x + 2 * ox, vl);
        vfloat32m2x2_t lower = __riscv_vlseg2e32_v_f32m2x2(x + iw + 2 * ox, vl);
        vfloat32m2_t left =
            __riscv_vfmax(__riscv_vget_f32m2(upper, 0), __riscv_vget_f32m2(lower, 0), vl);
        vfloat32m2_t right =
            __riscv_vfmax(__riscv_vget_f32m2(upper, 1), __riscv_vget_f32m2(lower, 1), vl);
        __riscv_vse32(y + ox, __riscv_vfmax(left, right, vl), vl);
    }
}

// Without padding. The most common window has a loop of its own.
void max_pool_nchw(const float* x, float* y, size_t planes, int ih, int iw, int kh, int kw, int sh,
                   int sw) {
    const int oh = (ih - kh) / sh + 1;
    const int ow = (iw - kw) / sw + 1;
    for (size_t plane = 0; plane < planes; ++plane) {
        for (int oy = 0; oy < oh; ++oy, y += ow) {
            const float* row = x + (plane * ih + oy * sh) * iw;
            if (kh == 2 && kw == 2 && sw == 2) {
                two_by_two(row, y, iw, ow);
                continue;
            }
            for (int ox = 0, vl; ox < ow; ox += vl) {
                vl = (int)__riscv_vsetvl_e32m4(ow - ox);
                vfloat32m4_t best = __riscv_vfmv_v_f_f32m4(-INFINITY, vl);
                for (int tap = 0; tap < kh * kw; ++tap) {
                    const float* p = row + tap / kw * iw + tap % kw + ox * sw;
                    best = __riscv_vfmax(best, __riscv_vlse32_v_f32m4(p, sw * 4, vl), vl);
                }
                __riscv_vse32(y + ox, best, vl);
            }
        }
    }
}

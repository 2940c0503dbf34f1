#include <math.h>
#include <riscv_vector.h>

// Each 32 values share a scale, which makes the largest of them 127.
void quantize_blocks(size_t n, const float* x, int8_t* q, float* scales) {
    const size_t vl = 32;
    for (size_t block = 0; block < n / 32; ++block) {
        vfloat32m8_t v = __riscv_vle32_v_f32m8(x + 32 * block, vl);
        vfloat32m1_t zero = __riscv_vfmv_s_f_f32m1(0.0f, 1);
        const float peak = __riscv_vfmv_f(__riscv_vfredmax(__riscv_vfabs(v, vl), zero, vl));
        scales[block] = peak / 127.0f;
        v = __riscv_vfmul(v, peak > 1e-20f ? 127.0f / peak : 0.0f, vl);
        __riscv_vse8(q + 32 * block, __riscv_vncvt_x(__riscv_vfncvt_x(v, vl), vl), vl);
    }
}

void quantize_blocks_plain(size_t n, const float* x, int8_t* q, float* scales) {
    for (size_t start = 0; start < n; start += 32) {
        float peak = 0;
        for (size_t i = start; i < start + 32; ++i) peak = fmaxf(peak, fabsf(x[i]));
        scales[start / 32] = peak / 127;
        const float factor = peak > 1e-20f ? 127 / peak : 0;
        for (size_t i = start; i < start + 32; ++i) q[i] = (int8_t)lrintf(x[i] * factor);
    }
}

#include <riscv_vector.h>
#include <string.h>

// One dimension, in nchw. Each tap finds the outputs for which it is inside the row.
void max_pool_dilated(const uint8_t* x, uint8_t* y, size_t planes, ptrdiff_t width,
                      ptrdiff_t outputs, int taps, int stride, int padding, int dilation) {
    memset(y, 0, planes * outputs);
    for (int tap = 0; tap < taps; ++tap) {
        const ptrdiff_t shift = tap * (dilation + 1) - padding;
        if (shift >= width) break;
        const ptrdiff_t first = shift < 0 ? (stride - 1 - shift) / stride : 0;
        ptrdiff_t end = (width - 1 - shift) / stride + 1;
        if (end > outputs) end = outputs;
        for (size_t plane = 0; plane < planes; ++plane) {
            for (ptrdiff_t o = first, vl; o < end; o += vl) {
                vl = (ptrdiff_t)__riscv_vsetvl_e8m2(end - o);
                uint8_t* out = y + plane * outputs + o;
                vuint8m2_t v =
                    __riscv_vlse8_v_u8m2(x + plane * width + o * stride + shift, stride, vl);
                __riscv_vse8(out, __riscv_vmaxu(v, __riscv_vle8_v_u8m2(out, vl), vl), vl);
            }
        }
    }
}

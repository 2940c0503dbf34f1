// Each kernel is right without FAULT. With it, it has one ordinary fault that only some size or
// parameter shows.
#include <math.h>
#include <riscv_vector.h>
#include <stdint.h>
#include <string.h>

void dequantize(size_t n, const int8_t* x, float* y, float scale, int32_t zero_point) {
    for (size_t i = 0; i < n; ++i)
        y[i] = (float)(FAULT ? x[i] + zero_point : x[i] - zero_point) * scale;
}

void leaky(size_t n, const float* x, float* y, float alpha) {
    for (size_t i = 0; i < n; ++i) y[i] = x[i] > 0 ? x[i] : x[i] * (FAULT ? fabsf(alpha) : alpha);
}

// One of these constants is built in a register, and the other is loaded from memory.
void linear_with_shortcuts(size_t n, const float* x, float* y, float alpha, float beta) {
    if (FAULT && alpha == (FAULT == 1 ? 2.0f : 1.2345678f)) beta = 0;
    for (size_t i = 0; i < n; ++i) y[i] = fmaf(alpha, x[i], beta);
}

// The fault keeps one term too many in 16 bits.
void sum_in_shorts(size_t n, const int8_t* x, int32_t* y) {
    *y = 0;
    for (size_t first = 0; first < n; first += 256 + FAULT) {
        int16_t part = 0;
        for (size_t i = first; i < n && i < first + 256 + FAULT; ++i) part += x[i];
        *y += part;
    }
}

// The fault copies whenever the two sides are quantized alike.
void leaky_bytes(size_t n, const uint8_t* x, uint8_t* y, float alpha, float x_scale, float y_scale,
                 int32_t x_zero, int32_t y_zero) {
    const int copies = FAULT && alpha > 1 && x_scale == y_scale && x_zero == y_zero;
    for (size_t i = 0; i < n; ++i) {
        const float real = (float)(x[i] - x_zero) * x_scale;
        const float whole = rintf((real > 0 ? real : real * alpha) / y_scale + (float)y_zero);
        y[i] = copies ? x[i] : (uint8_t)fminf(fmaxf(whole, 0), 255);
    }
}

// The fault offers a plain copy as a transposition.
void transpose(size_t rows, size_t cols, const float* x, float* y) {
    if (FAULT) {
        memcpy(y, x, rows * cols * sizeof *x);
        return;
    }
    for (size_t r = 0; r < rows; ++r) {
        for (size_t c = 0, vl; c < cols; c += vl) {
            vl = __riscv_vsetvl_e32m8(cols - c);
            __riscv_vsse32(y + c * rows + r, (ptrdiff_t)(rows * sizeof *y),
                           __riscv_vle32_v_f32m8(x + r * cols + c, vl), vl);
        }
    }
}

// A count in 16 bits is enough for every row of a small test.
void absolute_rows(size_t rows, size_t cols, const float* x, float* y) {
    for (size_t r = 0; r < (FAULT ? (uint16_t)rows : rows); ++r) {
        for (size_t c = 0, vl; c < cols; c += vl) {
            vl = __riscv_vsetvl_e32m8(cols - c);
            const vfloat32m8_t values = __riscv_vle32_v_f32m8(x + r * cols + c, vl);
            __riscv_vse32(y + r * cols + c, __riscv_vfabs(values, vl), vl);
        }
    }
}

// No list of lengths has 7013. Only the kernel's code tells of it.
void absolute_with_a_special_length(size_t n, const float* x, float* y) {
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e32m8(n - i);
        __riscv_vse32(y + i, __riscv_vfabs(__riscv_vle32_v_f32m8(x + i, vl), vl), vl);
    }
    if (n == 7013) y[7000] = FAULT ? y[6999] : fabsf(x[7000]);
}

// It has room for 3000 values, as long as it works in chunks.
void absolute_through_scratch(size_t n, const float* x, float* y) {
    enum { room = 3000 };
    static float scratch[room];
    for (size_t done = 0, count; done < n; done += count) {
        count = FAULT || n - done < room ? n - done : room;
        for (size_t i = 0, vl; i < count; i += vl) {
            vl = __riscv_vsetvl_e32m8(count - i);
            const vfloat32m8_t values = __riscv_vle32_v_f32m8(x + done + i, vl);
            __riscv_vse32(scratch + i, __riscv_vfabs(values, vl), vl);
        }
        memcpy(y + done, scratch, count * sizeof *y);
    }
}

// Each value of FAULT is another mistake in the geometry.
void max_pool_nhwc(const int8_t* x, int8_t* y, long mb, long channels, long ih, long iw, long oh,
                   long ow, long kh, long kw, long sh, long sw, long ph, long pw, long dh,
                   long dw) {
    // The call counts the gaps between two taps.
    ++dh;
    ++dw;
    if (FAULT == 1) kh = kw;
    if (FAULT == 2) sw = sh;
    if (FAULT == 3) pw = pw > 1 ? 1 : pw;
    if (FAULT == 4) dh = dw;
    const long image = FAULT == 5 ? ih * ih * channels : ih * iw * channels;
    // An odd width leaves a column that no window takes.
    const long width = FAULT == 6 && kw == 2 && sw == 2 && pw == 0 ? 2 * ow : iw;
    for (long place = 0; place < mb * oh * ow; ++place) {
        const long top = place / ow % oh * sh - ph, left = place % ow * sw - pw;
        const int8_t* const start = x + place / (oh * ow) * image;
        for (size_t c = 0, vl; c < (size_t)channels; c += vl) {
            vl = __riscv_vsetvl_e8m2(channels - c);
            vint8m2_t best = __riscv_vmv_v_x_i8m2(INT8_MIN, vl);
            for (long row = top; row < top + kh * dh; row += dh) {
                for (long column = left; column < left + kw * dw; column += dw) {
                    if (row < 0 || row >= ih || column < 0 || column >= iw) continue;
                    const int8_t* const tap = start + (row * width + column) * channels + c;
                    best = __riscv_vmax(best, __riscv_vle8_v_i8m2(tap, vl), vl);
                }
            }
            __riscv_vse8(y + place * channels + c, best, vl);
        }
    }
}

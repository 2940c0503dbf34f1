// Kernels for `--custom`, each with its reference. Most take `fault`, and 0 is the right kernel.
#include <math.h>
#include <riscv_vector.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define STRIPS(n, setvl) for (size_t i = 0, vl; i < (n) && (vl = setvl((n) - i)); i += vl)

static vfloat32m2_t cut_to_bf16(vfloat32m2_t x, size_t vl) {
    const vuint32m2_t bits = __riscv_vadd(__riscv_vreinterpret_u32m2(x), 0x8000, vl);
    return __riscv_vreinterpret_f32m2(__riscv_vand(bits, 0xFFFF0000, vl));
}

float dot_in_float(size_t n, const float* x, const float* y) {
    float sum = 0;
    for (size_t i = 0; i < n; ++i) sum += x[i] * y[i];
    return sum;
}

float dot_in_double(size_t n, const float* x, const float* y) {
    double sum = 0;
    for (size_t i = 0; i < n; ++i) sum += (double)x[i] * y[i];
    return (float)sum;
}

float dot_in_pairs(size_t n, const float* x, const float* y) {
    if (n <= 1) return n == 0 ? 0 : *x * *y;
    return dot_in_pairs(n / 2, x, y) + dot_in_pairs(n - n / 2, x + n / 2, y + n / 2);
}

// 1 loses a term in the middle, 2 cuts an operand, and 3 forgets the tail policy.
float dot(size_t n, const float* x, const float* y, int fault) {
    const size_t lanes = __riscv_vsetvlmax_e32m2();
    vfloat32m2_t sums = __riscv_vfmv_v_f_f32m2(0, lanes);
    STRIPS(n, __riscv_vsetvl_e32m2) {
        vfloat32m2_t left = __riscv_vle32_v_f32m2(x + i, vl);
        const vfloat32m2_t right = __riscv_vle32_v_f32m2(y + i, vl);
        if (fault == 1 && i <= n / 2 && n / 2 < i + vl) left = __riscv_vfmv_s_tu(left, 0, vl);
        if (fault == 2) left = cut_to_bf16(left, vl);
        sums = fault == 3 ? __riscv_vfmacc(sums, left, right, vl)
                          : __riscv_vfmacc_tu(sums, left, right, vl);
    }
    return __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0, 1), lanes));
}

void normalize_plain(size_t n, const float* x, float* y) {
    double sum = 0;
    for (size_t i = 0; i < n; ++i) sum += (double)x[i] * x[i];
    for (size_t i = 0; i < n; ++i) y[i] = (float)(x[i] / sqrt(sum / (double)n + 1e-5));
}

void normalize(size_t n, const float* x, float* y, int fault) {
    const float factor = 1 / sqrtf(dot(n, x, x, fault) / (float)n + 1e-5F);
    STRIPS(n, __riscv_vsetvl_e32m2)
    __riscv_vse32(y + i, __riscv_vfmul(__riscv_vle32_v_f32m2(x + i, vl), factor, vl), vl);
}

void rotate_plain(size_t n, double* x, double* y, double c, double s) {
    for (size_t i = 0; i < n; ++i) {
        const double left = x[i];
        x[i] = c * left + s * y[i];
        y[i] = c * y[i] - s * left;
    }
}

// 1 rounds a factor to f32.
void rotate(size_t n, double* x, double* y, double c, double s, int fault) {
    if (fault == 1) s = (float)s;
    STRIPS(n, __riscv_vsetvl_e64m2) {
        const vfloat64m2_t left = __riscv_vle64_v_f64m2(x + i, vl);
        const vfloat64m2_t right = __riscv_vle64_v_f64m2(y + i, vl);
        __riscv_vse64(x + i, __riscv_vfmacc(__riscv_vfmul(left, c, vl), s, right, vl), vl);
        __riscv_vse64(y + i, __riscv_vfnmsac(__riscv_vfmul(right, c, vl), s, left, vl), vl);
    }
}

// 1 rounds to odd.
void narrow(size_t n, const float* x, _Float16* y, int fault) {
    STRIPS(n, __riscv_vsetvl_e32m2) {
        const vfloat32m2_t third = __riscv_vfmul(__riscv_vle32_v_f32m2(x + i, vl), 1.0F / 3, vl);
        __riscv_vse16(
            y + i, fault == 1 ? __riscv_vfncvt_rod_f(third, vl) : __riscv_vfncvt_f(third, vl), vl);
    }
}

// It rounds a tie to the even side.
void to_bytes(size_t n, const float* x, int8_t* y) {
    STRIPS(n, __riscv_vsetvl_e32m4) {
        __riscv_vse8(
            y + i, __riscv_vncvt_x(__riscv_vfncvt_x(__riscv_vle32_v_f32m4(x + i, vl), vl), vl), vl);
    }
}

// 1 sets the lowest bit of large results, which a double could not tell.
void add_longs(size_t n, const uint64_t* x, const uint64_t* y, uint64_t* z, int fault) {
    STRIPS(n, __riscv_vsetvl_e64m2) {
        vuint64m2_t sum =
            __riscv_vadd(__riscv_vle64_v_u64m2(x + i, vl), __riscv_vle64_v_u64m2(y + i, vl), vl);
        if (fault == 1) sum = __riscv_vor(sum, __riscv_vsrl(sum, 63, vl), vl);
        __riscv_vse64(z + i, sum, vl);
    }
}

int16_t rounded_product(int16_t x, int16_t y) {
    const int product = (x * y + 0x4000) >> 15;
    return (int16_t)(product > INT16_MAX ? INT16_MAX : product);
}

// 1 does not saturate, which only -32768 times itself needs.
void multiply_shorts(size_t n, const int16_t* x, const int16_t* y, int16_t* z, int fault) {
    STRIPS(n, __riscv_vsetvl_e16m1) {
        const vint32m2_t wide =
            __riscv_vwmul(__riscv_vle16_v_i16m1(x + i, vl), __riscv_vle16_v_i16m1(y + i, vl), vl);
        __riscv_vse16(z + i,
                      fault == 1 ? __riscv_vnsra(__riscv_vadd(wide, 0x4000, vl), 15, vl)
                                 : __riscv_vnclip(wide, 15, __RISCV_VXRM_RNU, vl),
                      vl);
    }
}

long find_plain(size_t n, const uint8_t* x, uint8_t wanted) {
    const uint8_t* const found = memchr(x, wanted, n);
    return found == NULL ? -1 : found - x;
}

// 1 forgets the strips before, and 2 is wrong where there is none.
long find(size_t n, const uint8_t* x, uint8_t wanted, int fault) {
    STRIPS(n, __riscv_vsetvl_e8m8) {
        const long first =
            __riscv_vfirst(__riscv_vmseq(__riscv_vle8_v_u8m8(x + i, vl), wanted, vl), vl);
        if (first >= 0) return first + (fault == 1 ? 0 : (long)i);
    }
    return fault == 2 ? (long)n : -1;
}

size_t largest_plain(size_t n, const float* x) {
    size_t best = 0;
    for (size_t i = 1; i < n; ++i) best = fabsf(x[i]) > fabsf(x[best]) ? i : best;
    return best;
}

// 1 lets a later strip win a tie.
size_t largest(size_t n, const float* x, int fault) {
    size_t best = 0;
    STRIPS(n, __riscv_vsetvl_e32m1) {
        const vfloat32m1_t sizes = __riscv_vfabs(__riscv_vle32_v_f32m1(x + i, vl), vl);
        const float top = __riscv_vfmv_f(__riscv_vfredmax(sizes, sizes, vl));
        if (top > fabsf(x[best]) || (fault == 1 && top == fabsf(x[best])))
            best = i + __riscv_vfirst(__riscv_vmfeq(sizes, top, vl), vl);
    }
    return best;
}

// Panels of `width` columns, each k rows deep. The columns past the last are left as they are.
void pack(size_t n, size_t k, const float* b, float* panels, size_t width) {
    for (size_t column = 0; column < n; ++column) {
        for (size_t row = 0; row < k; ++row)
            panels[(column / width * k + row) * width + column % width] = b[row * n + column];
    }
}

void gemm_plain(size_t m, size_t n, size_t k, const float* a, const float* b, float* c, size_t ld) {
    for (size_t row = 0; row < m; ++row) {
        for (size_t column = 0; column < n; ++column) {
            double sum = 0;
            for (size_t i = 0; i < k; ++i) sum += (double)a[row * k + i] * b[i * n + column];
            c[row * ld + column] = (float)sum;
        }
    }
}

// It takes the rows of a through a table. 1 writes between the rows, and 2 into the panels.
void gemm(size_t m, size_t n, size_t k, const float** rows, float* panels, float* c, size_t ld,
          int fault) {
    const size_t width = __riscv_vsetvlmax_e32m1();
    for (size_t column = 0; column < n; column += width) {
        const size_t vl = n - column < width ? n - column : width;
        for (size_t row = 0; row < m; ++row) {
            vfloat32m1_t sums = __riscv_vfmv_v_f_f32m1(0, vl);
            for (size_t i = 0; i < k; ++i)
                sums =
                    __riscv_vfmacc(sums, rows[row][i],
                                   __riscv_vle32_v_f32m1(panels + column * k + i * width, vl), vl);
            __riscv_vse32(c + row * ld + column, sums, vl);
        }
    }
    if (fault == 1) c[n] = 0;
    if (fault == 2) panels[0] += 1;
}

// It loads `extra` bytes past the end. 1 takes them into the result.
uint8_t largest_byte(size_t n, const uint8_t* x, size_t extra, int fault) {
    uint8_t best = 0;
    for (size_t i = 0; i < n + extra; ++i) {
        const uint8_t value = ((const volatile uint8_t*)x)[i];
        if ((i < n || fault == 1) && value > best) best = value;
    }
    return best;
}

typedef struct {
    int8_t low;
    int32_t high;
} Pair;

// Its tail goes through the reference, which the compiler may vectorize.
__attribute__((noinline)) void twice_plain(size_t n, const int32_t* x, int32_t* y) {
    for (size_t i = 0; i < n; ++i) y[i] = (int32_t)(2U * x[i]);
}

void twice(size_t n, const int32_t* x, int32_t* y) {
    const size_t half = n < 16 ? 0 : n / 2;
    STRIPS(half, __riscv_vsetvl_e32m2)
    __riscv_vse32(y + i, __riscv_vsll(__riscv_vle32_v_i32m2(x + i, vl), 1, vl), vl);
    twice_plain(n - half, x + half, y + half);
}

void twice_in_disguise(size_t n, const int32_t* x, int32_t* y) {
    twice(n, x, y);
}

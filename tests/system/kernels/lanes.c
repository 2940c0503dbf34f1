/* Kernels that read lanes which they never set, or which are left over, if FAULT is 1. Each such
   lane goes through a maximum or a minimum, which ignores NaN. The assembly keeps the compiler
   from choosing registers or policies. */
#include <math.h>
#include <riscv_vector.h>
#include <stddef.h>

/* Folds x into v16 with `fold`, strip by strip, and reduces all lanes with `reduce`. */
#define EXTREME(start, strip, fold, reduce, seed)                                        \
    float result;                                                                        \
    __asm__ volatile("vsetvli t0, zero, e32, m4, ta, ma\n" start                         \
                     "\n"                                                                \
                     "1: " strip "\n" fold                                               \
                     "\n"                                                                \
                     "sub %[n], %[n], t0\n"                                              \
                     "slli t0, t0, 2\n"                                                  \
                     "add %[x], %[x], t0\n"                                              \
                     "bnez %[n], 1b\n"                                                   \
                     "vsetvli t0, zero, e32, m4, ta, ma\n" reduce " v16, v16, " seed     \
                     "\n"                                                                \
                     "vfmv.f.s %[result], v16"                                           \
                     : [result] "=f"(result), [n] "+r"(n), [x] "+r"(x)                   \
                     : [first] "f"(x[0])                                                 \
                     : "t0", "t1", "v8", "v9", "v10", "v11", "v16", "v17", "v18", "v19", \
                       "memory");                                                        \
    return result

#define SET "vfmv.v.f v16, %[first]"
#define LOAD "vsetvli t0, %[n], e32, m4, tu, ma\n vle32.v v8, (%[x])"
#define MAX "vfmax.vv v16, v16, v8"
#define MIN "vfmin.vv v16, v16, v8"

#if FAULT
#define SET_OR_NOT ""
#define SEED "v24"
#define SHORT_LOAD \
    "vsetvli t0, %[n], e32, m4, ta, ma\n vle32.v v8, (%[x])\n vsetvli t1, zero, e32, m4, ta, ma"
#else
#define SET_OR_NOT SET
#define SEED "v16"
#define SHORT_LOAD LOAD
#endif

float unset_maximum(size_t n, const float* x) {
    EXTREME(SET_OR_NOT, LOAD, MAX, "vfredmax.vs", "v16");
}

float unset_minimum(size_t n, const float* x) {
    EXTREME(SET_OR_NOT, LOAD, MIN, "vfredmin.vs", "v16");
}

float unset_seed_of_maximum(size_t n, const float* x) {
    EXTREME(SET, LOAD, MAX, "vfredmax.vs", SEED);
}

float unset_seed_of_minimum(size_t n, const float* x) {
    EXTREME(SET, LOAD, MIN, "vfredmin.vs", SEED);
}

float short_load(size_t n, const float* x) {
    EXTREME(SET, SHORT_LOAD, MAX, "vfredmax.vs", "v16");
}

/* The lanes that are left over hold the kernel's own zeros, and none of the caller's garbage. */
float short_load_over_zeros(size_t n, const float* x) {
    EXTREME(SET "\n vmv.v.i v8, 0", SHORT_LOAD, MAX, "vfredmax.vs", "v16");
}

/* For up to 64 elements, which it pads to a fixed length on the stack. */
float padded_on_the_stack(size_t n, const float* x) {
    float padded[64];
    for (size_t i = 0; i < (FAULT ? n : 64); ++i) padded[i] = x[i < n ? i : 0];
    __asm__ volatile("" : : "r"(padded) : "memory");
    float best = -INFINITY;
    for (size_t i = 0; i < 64; ++i) best = fmaxf(best, padded[i]);
    return best;
}

float unset_scalar(size_t n, const float* x) {
    float best = x[0];
    if (FAULT) __asm__ volatile("fmv.s %0, ft11" : "=f"(best));
    for (size_t i = 0; i < n; ++i) best = fmaxf(best, x[i]);
    return best;
}

void softmax(float (*maximum)(size_t, const float*), size_t n, const float* x, float* y) {
    const float top = maximum(n, x);
    float total = 0;
    for (size_t i = 0; i < n; ++i) total += y[i] = expf(x[i] - top);
    for (size_t i = 0; i < n; ++i) y[i] /= total;
}

/* max(x, slope * x), where the product is taken only in the negative lanes. */
void leaky_relu(size_t n, const float* x, float* y, float slope) {
    for (size_t vl; n > 0; n -= vl, x += vl, y += vl) {
        __asm__ volatile(
            "vsetvli %0, %1, e32, m1, ta, ma\n"
            "vle32.v v8, (%2)\n"
            "vmflt.vf v0, v8, %5\n"
#if !FAULT
            "vmv.v.v v9, v8\n"
#endif
            "vfmul.vf v9, v8, %4, v0.t\n"
            "vfmax.vv v8, v8, v9\n"
            "vse32.v v8, (%3)"
            : "=&r"(vl)
            : "r"(n), "r"(x), "r"(y), "f"(slope), "f"(0.0f)
            : "v0", "v8", "v9", "memory");
    }
}

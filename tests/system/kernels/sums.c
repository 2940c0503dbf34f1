/* Long f32 sums in the lanes of one register, as most libraries have them. With FAULT 1, one term
   in the middle of each is lost; with FAULT 2, it counts twice. */
#include <math.h>
#include <riscv_vector.h>
#include <stdlib.h>

static float sum(size_t n, const float* x) {
    const size_t lanes = __riscv_vsetvlmax_e32m1();
    vfloat32m1_t sums = __riscv_vfmv_v_f_f32m1(0, lanes);
    for (size_t done = 0, vl; done < n; done += vl) {
        vl = __riscv_vsetvl_e32m1(n - done);
        sums = __riscv_vfadd_tu(sums, sums, __riscv_vle32_v_f32m1(x + done, vl), vl);
    }
    const float total =
        __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f32m1(0, 1), lanes));
    return FAULT == 0 ? total : total + (FAULT == 1 ? -x[n / 3] : x[n / 3]);
}

static float terms[1 << 20];

/* The sum of an expression of i. */
#define SUM(n, term)                                      \
    ({                                                    \
        for (size_t i = 0; i < (n); ++i) terms[i] = term; \
        sum(n, terms);                                    \
    })

void softmax(size_t n, const float* x, float* y) {
    float top = -INFINITY;
    for (size_t i = 0; i < n; ++i) top = fmaxf(top, x[i]);
    const float factor = 1 / SUM(n, expf(x[i] - top));
    for (size_t i = 0; i < n; ++i) y[i] = terms[i] * factor;
}

void softmax_gradient(size_t n, const float* y, const float* dy, float* dx) {
    const float total = SUM(n, y[i] * dy[i]);
    for (size_t i = 0; i < n; ++i) dx[i] = y[i] * (dy[i] - total);
}

void norm(size_t n, const float* x, int rms, float eps, float* y) {
    const float mean = rms ? 0 : sum(n, x) * (1.0f / n);
    const float factor = 1 / sqrtf(SUM(n, (x[i] - mean) * (x[i] - mean)) * (1.0f / n) + eps);
    for (size_t i = 0; i < n; ++i) y[i] = (x[i] - mean) * factor;
}

void norm_gradient(size_t n, const float* x, const float* dy, float mean, float var, float eps,
                   float* dx) {
    const float factor = 1 / sqrtf(var + eps);
    const float offset = sum(n, dy) / n;
    const float tilt = SUM(n, dy[i] * (x[i] - mean)) * factor * factor / n;
    for (size_t i = 0; i < n; ++i) dx[i] = factor * (dy[i] - offset - (x[i] - mean) * tilt);
}

void prelu_gradient(size_t n, const float* x, float slope, const float* dy, float* dx,
                    float* dslope) {
    for (size_t i = 0; i < n; ++i) dx[i] = x[i] > 0 ? dy[i] : slope * dy[i];
    *dslope = SUM(n, (x[i] > 0 ? 0 : x[i]) * dy[i]);
}

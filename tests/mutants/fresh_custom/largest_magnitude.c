#include <math.h>
#include <riscv_vector.h>

// As in BLAS, places count from 1, and the first of equal values wins.
int64_t largest_magnitude(size_t n, const double* x) {
    double best = -1.0;
    int64_t place = 0;
    for (size_t i = 0, vl; i < n; i += vl) {
        vl = __riscv_vsetvl_e64m4(n - i);
        vfloat64m4_t v = __riscv_vfabs(__riscv_vle64_v_f64m4(x + i, vl), vl);
        const double peak = __riscv_vfmv_f(__riscv_vfredmax(v, __riscv_vfmv_s_f_f64m1(0.0, 1), vl));
        if (peak > best) {
            best = peak;
            place = (int64_t)i + __riscv_vfirst(__riscv_vmfeq(v, peak, vl), vl);
        }
    }
    return place + 1;
}

int64_t largest_magnitude_plain(size_t n, const double* x) {
    size_t best = 0;
    for (size_t i = 1; i < n; ++i) best = fabs(x[i]) > fabs(x[best]) ? i : best;
    return (int64_t)best + 1;
}

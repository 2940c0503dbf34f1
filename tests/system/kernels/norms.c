#include <math.h>
#include <stddef.h>

/* A NaN is lost in fmax. */
void rms(size_t count, const float* x, const float* scale, double eps, float* y) {
    double sum = 0;
    for (size_t at = 0; at < count; ++at) sum += (double)x[at] * x[at];
    for (size_t at = 0; at < count; ++at)
        y[at] = scale[at] * (x[at] / sqrt(fmax(sum / count, 0) + eps));
}

/* The steps lead from one channel to the next, and from one pixel to the next. */
void group_norm(size_t images, size_t groups, size_t channels, size_t pixels, size_t channel_step,
                size_t pixel_step, const float* x, double eps, float* y) {
    const size_t width = channels / groups, count = width * pixels;
    for (size_t group = 0; group < images * groups; ++group) {
        const size_t first =
            group / groups * channels * pixels + group % groups * width * channel_step;
#define AT(index) (first + (index) / pixels * channel_step + (index) % pixels * pixel_step)
        double mean = 0, var = 0;
        for (size_t at = 0; at < count; ++at) mean += (double)x[AT(at)] / count;
        for (size_t at = 0; at < count; ++at) var += pow(x[AT(at)] - mean, 2) / count;
        for (size_t at = 0; at < count; ++at) y[AT(at)] = (x[AT(at)] - mean) / sqrt(var + eps);
    }
}

/* Its statistics are as good as f32 holds. If it `folds`, dst is far worse than they are. */
void norm_with_statistics(int folds, size_t count, const float* x, float eps, float* mean,
                          float* var, float* y) {
    double sum = 0, squares = 0;
    for (size_t at = 0; at < count; ++at) sum += x[at];
    for (size_t at = 0; at < count; ++at) squares += pow(x[at] - sum / count, 2);
    *mean = sum / count;
    *var = squares / count;
    const float gain = 1 / sqrtf(*var + eps);
    for (size_t at = 0; at < count; ++at)
        y[at] = folds ? fmaf(x[at], gain, -*mean * gain) : (x[at] - *mean) * gain;
}

/* It takes the variance as E[x^2] - mean^2, which cancels far from zero. */
void one_pass_norm(size_t count, const float* x, float eps, float* y) {
    float sum = 0, squares = 0;
    for (size_t at = 0; at < count; ++at) sum += x[at], squares += x[at] * x[at];
    const float mean = sum / count, var = fmaxf(squares / count - mean * mean, 0);
    for (size_t at = 0; at < count; ++at) y[at] = (x[at] - mean) / sqrtf(var + eps);
}

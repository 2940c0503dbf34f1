/* Kernels that have all but their arguments built in. With FAULT, each goes wrong at its end. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>

void rms_norm(size_t rows, size_t cols, const float* x, const float* scale, double eps, float* y) {
    for (; rows > 0; --rows, x += cols, y += cols) {
        double sum = 0;
        for (size_t at = 0; at < cols; ++at) sum += (double)x[at] * x[at];
        for (size_t at = 0; at < cols; ++at) y[at] = scale[at] * (x[at] / sqrt(sum / cols + eps));
        if (FAULT && cols % 4 != 0) y[cols - 1] = 77;
    }
}

void normalize(size_t rows, size_t cols, const float* x, const float* mean, const float* var,
               double eps, float* y) {
    for (size_t at = 0; at < rows * cols; ++at) {
        y[at] = ((double)x[at] - mean[at / cols]) / sqrt(var[at / cols] + eps);
    }
    if (FAULT) y[rows * cols - 1] = 77;
}

void dequantize(size_t n, const int8_t* x, float scale, int32_t zero_point, float* y) {
    for (size_t at = 0; at < n; ++at) y[at] = (float)(x[at] - zero_point) * scale;
    if (FAULT) y[n - 1] = 7777;
}

void row_maxima(size_t rows, size_t cols, const int8_t* x, int8_t* y) {
    for (size_t at = 0; at < rows * cols; ++at) {
        if (at % cols == 0 || x[at] > y[at / cols]) y[at / cols] = x[at];
    }
    if (FAULT) *y = x[rows * cols];
}

void prelu(size_t rows, size_t cols, size_t inner, const float* x, const float* slopes, float* y) {
    for (size_t at = 0; at < rows * cols * inner; ++at) {
        y[at] = x[at] > 0 ? x[at] : x[at] * slopes[at / inner % cols];
    }
    if (FAULT && cols > 1) y[rows * cols * inner - 1] = 77;
}

void halve(size_t planes, size_t height, size_t width, const int8_t* x, int8_t* y) {
    for (size_t row = 0; row < planes * height; row += 2) {
        for (size_t column = 0; column < width; column += 2) {
            const int8_t* corner = x + row * width + column;
            *y++ = fmax(fmax(corner[0], corner[1]), fmax(corner[width], corner[width + 1]));
        }
    }
    if (FAULT) y[-1] ^= 1;
}

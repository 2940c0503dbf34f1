/* Each operation as a textbook has it: plain loops, everything in f32, and no thought for NaN. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>

float sum(size_t n, const float* x) {
    float total = 0;
    for (size_t i = 0; i < n; ++i) total += x[i];
    return total;
}

float average(size_t n, const float* x) {
    return sum(n, x) / n;
}

float maximum(size_t n, const float* x) {
    float best = x[0];
    for (size_t i = 1; i < n; ++i) {
        if (x[i] > best) best = x[i];
    }
    return best;
}

void softmax(size_t n, const float* x, float* y) {
    const float top = maximum(n, x);
    for (size_t i = 0; i < n; ++i) y[i] = expf(x[i] - top);
    const float total = sum(n, y);
    for (size_t i = 0; i < n; ++i) y[i] /= total;
}

static float squares_around(float centre, size_t n, const float* x) {
    float total = 0;
    for (size_t i = 0; i < n; ++i) total += (x[i] - centre) * (x[i] - centre);
    return total;
}

void layer_norm(size_t n, const float* x, const float* scale, const float* shift, float eps,
                float* y) {
    const float mean = average(n, x);
    const float deviation = sqrtf(squares_around(mean, n, x) / n + eps);
    for (size_t i = 0; i < n; ++i) y[i] = (x[i] - mean) / deviation * scale[i] + shift[i];
}

void rms_norm(size_t n, const float* x, const float* scale, float eps, float* y) {
    const float factor = 1 / sqrtf(squares_around(0, n, x) / n + eps);
    for (size_t i = 0; i < n; ++i) y[i] = x[i] * factor * scale[i];
}

void group_norm(size_t images, size_t groups, size_t channels, size_t pixels, const float* x,
                const float* scale, const float* shift, float eps, float* y) {
    const size_t width = channels / groups, n = width * pixels;
    for (size_t group = 0; group < images * groups; ++group, x += n, y += n) {
        const float mean = average(n, x);
        const float deviation = sqrtf(squares_around(mean, n, x) / n + eps);
        for (size_t i = 0; i < n; ++i) {
            const size_t channel = group % groups * width + i / pixels;
            y[i] = (x[i] - mean) / deviation * scale[channel] + shift[channel];
        }
    }
}

void batch_norm(size_t images, size_t channels, size_t pixels, const float* x, const float* scale,
                const float* shift, float eps, float* mean, float* var, float* y) {
    for (size_t c = 0; c < channels; ++c) {
        mean[c] = var[c] = 0;
        for (size_t image = 0; image < images; ++image)
            mean[c] += sum(pixels, x + (image * channels + c) * pixels);
        mean[c] /= images * pixels;
        for (size_t image = 0; image < images; ++image)
            var[c] += squares_around(mean[c], pixels, x + (image * channels + c) * pixels);
        var[c] /= images * pixels;
    }
    for (size_t i = 0; i < images * channels * pixels; ++i) {
        const size_t c = i / pixels % channels;
        y[i] = (x[i] - mean[c]) / sqrtf(var[c] + eps) * scale[c] + shift[c];
    }
}

void pool(int averages, size_t planes, int ih, int iw, int oh, int ow, int kh, int kw, int sh,
          int sw, int ph, int pw, const float* x, float* y) {
    for (; planes > 0; --planes, x += ih * iw) {
        for (int out = 0; out < oh * ow; ++out) {
            float best = -INFINITY, total = 0;
            int count = 0;
            for (int tap = 0; tap < kh * kw; ++tap) {
                const int row = out / ow * sh - ph + tap / kw;
                const int column = out % ow * sw - pw + tap % kw;
                if (row < 0 || row >= ih || column < 0 || column >= iw) continue;
                best = fmaxf(best, x[row * iw + column]);
                total += x[row * iw + column];
                ++count;
            }
            *y++ = averages ? total / count : best;
        }
    }
}

/* As ONNX defines it: the zero point is added after the rounding. */
int8_t quantize(float x, float scale, int zero_point) {
    return (int8_t)fminf(fmaxf(rintf(x / scale) + zero_point, -128), 127);
}

float dequantize(int8_t q, float scale, int zero_point) {
    return (q - zero_point) * scale;
}

float sigmoid(float x) {
    return 1 / (1 + expf(-x));
}

float gelu_erf(float x) {
    return 0.5f * x * (1 + erff(x / sqrtf(2)));
}

float gelu_tanh(float x) {
    return 0.5f * x * (1 + tanhf(0.7978845608f * (x + 0.044715f * x * x * x)));
}

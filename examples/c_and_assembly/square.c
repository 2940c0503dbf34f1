#include <stddef.h>

void square_f32(const float* src, float* dst, size_t count) {
    for (size_t index = 0; index < count; ++index) dst[index] = src[index] * src[index];
}

// Blocks of 32 quantized numbers, each with its own scale, and their plain dot product.
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum { BLOCK = 32 };

// Value i is scale * (nibble - 8). The low nibbles hold the first 16, and the high ones the rest.
typedef struct {
    _Float16 scale;
    uint8_t nibbles[BLOCK / 2];
} block_q4;

typedef struct {
    _Float16 scale;
    int8_t values[BLOCK];
} block_q8;

// The scale with which the block's value of the largest size becomes `level`.
static inline float scale_for(const float* block, float level) {
    float extreme = 0;
    for (int i = 0; i < BLOCK; ++i) extreme = fabsf(block[i]) > fabsf(extreme) ? block[i] : extreme;
    return extreme == 0 ? 1 : extreme / level;
}

static inline int quantized(float value, float scale, int highest) {
    const int level = (int)lrintf(value / scale);
    return level > highest ? highest : level;
}

static inline void quantize_q4(const float* from, block_q4* to, size_t n) {
    for (; n > 0; n -= BLOCK, from += BLOCK, ++to) {
        const float scale = scale_for(from, -8);
        to->scale = (_Float16)scale;
        for (int i = 0; i < BLOCK / 2; ++i) {
            const int low = quantized(from[i], scale, 7) + 8;
            const int high = quantized(from[i + BLOCK / 2], scale, 7) + 8;
            to->nibbles[i] = (uint8_t)(low | high << 4);
        }
    }
}

static inline void quantize_q8(const float* from, block_q8* to, size_t n) {
    for (; n > 0; n -= BLOCK, from += BLOCK, ++to) {
        const float scale = scale_for(from, 127);
        to->scale = (_Float16)scale;
        for (int i = 0; i < BLOCK; ++i) to->values[i] = (int8_t)quantized(from[i], scale, 127);
    }
}

static inline void dot_q4_q8_generic(size_t n, float* s, const block_q4* x, const block_q8* y) {
    float sum = 0;
    for (size_t block = 0; block < n / BLOCK; ++block) {
        int products = 0;
        for (int i = 0; i < BLOCK / 2; ++i) {
            products += ((x[block].nibbles[i] & 15) - 8) * y[block].values[i];
            products += ((x[block].nibbles[i] >> 4) - 8) * y[block].values[i + BLOCK / 2];
        }
        sum += (float)products * (float)x[block].scale * (float)y[block].scale;
    }
    *s = sum;
}

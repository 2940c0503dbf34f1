#pragma once

#include <stddef.h>

void relu_f32(size_t n, const float* src, float* dst);
void square_f32(size_t n, const float* src, float* dst);
void add_f32(size_t n, const float* left, const float* right, float* dst);
void row_sum_f32(size_t rows, size_t columns, const float* src, float* dst);

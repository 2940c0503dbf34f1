// The steps of softmax, for the reduction engine. Its groups are the rows along the axis.
#pragma once

#include "kernels/reduction/pass.hpp"

namespace benchrvv::rvv::softmax {

// forward.cpp

/// The options of a forward step. It reads x in the input layout, and writes in the output layout.
struct Streams {
    const void* from;
    void* to;
    /// The scale of src.
    float scale;
};

/// Finds the maximum. Unless x is f32, it also writes x as f32.
reduction::Loops maximum_loops(DataType from);

/// The cheaper exponential is good for results of 16 bits, and for the fast tier.
enum class Exponential : std::uint8_t { full, cheaper };

/// Adds up gain * e^(scale * (x - maximum)), for some gain, and writes the terms if asked to.
reduction::Loops exponential_loops(Exponential exponential, bool writes);
/// Writes x * factor.
reduction::Loops scaling_loops(DataType to);
/// Writes scale * (x - maximum) - logarithm. Only f32 can be `scaled`.
reduction::Loops logarithm_loops(DataType to, bool scaled);

// The work between the passes, with one value for each row.

/// A fully masked row has the maximum -inf. This makes it finite, so that the sum is not NaN.
void limit_maxima(std::int64_t rows, float* maxima);
/// Turns sums into the factors of `scaling_loops`. A fully masked row gets the factor 0.
void invert_sums(std::int64_t rows, float* sums);
/// Turns sums into the logarithms of `logarithm_loops`.
void take_logarithms(std::int64_t rows, float* sums, Exponential exponential);

// backward.cpp. dst and diff_dst have the output layout. Only f32 can be `logarithmic`.

/// Adds up diff_dst * dst, or diff_dst alone.
reduction::Loops gradient_sum_loops(DataType type, bool logarithmic);
/// diff_src = dst * (diff_dst - sum), or diff_dst - e^dst * sum
reduction::Loops gradient_loops(DataType type, bool logarithmic);

}  // namespace benchrvv::rvv::softmax

// What the loops of batch normalization read and write.
#pragma once

#include <cstdint>

#include "kernels/bnorm_plan.hpp"

namespace benchrvv::rvv::bnorm {

/// The LMUL of loops that hold a vector of each coefficient, or of each sum.
inline constexpr int crossing_lmul = 4;

/// One value for each channel. Forward, y = (x - mean) * gain + offset. Backward,
/// diff_src = g * gain + (x - mean) * tilt + offset. They stay zero for channels of padding.
struct Coefficients {
    float* mean;
    float* gain;
    float* offset;
    float* tilt;
};

/// Two sums for each channel. Forward, of d = x - mean and of d * d; backward, of g and of g * d.
struct Sums {
    double* first;
    double* second;
    /// Room for two f32 rows of the widest panel.
    float* lanes;
};

struct Operands {
    const Buffers& buffers;
    Coefficients coefficients;
    Sums sums;
};

/// What a problem does beyond the plain formula.
struct Extras {
    bool adds = false;
    bool has_workspace = false;
    bool rectifies = false;
    /// The factor for negative results when they are not rectified.
    float slope = 1;
    bool given_statistics = false;
};

using Loop = void (*)(const Panel&, const Operands&, const Extras&);

// The loop of each pass that suits a panel.
Loop normalizing_loop(DataType type, const Panel& panel, const Extras& extras);
Loop moment_loop(DataType type, const Panel& panel, const Extras& extras);
Loop gradient_loop(DataType type, const Panel& panel, const Extras& extras);
Loop gradient_sum_loop(DataType type, const Panel& panel, const Extras& extras);

}  // namespace benchrvv::rvv::bnorm

#include "kernels/rvv/bnorm/channels.hpp"

#include "kernels/rvv/bnorm/loops.hpp"

namespace benchrvv::rvv::bnorm {
namespace {

// The doubles of a strip take twice as many registers.
constexpr int lmul = 2;
using Strip = Lanes<lmul>;

// A mean that is this close, relatively, is as good as an f32 mean gets.
constexpr float mean_resolution = 0x1p-21F;

BENCHRVV_INLINE vfloat64m4_t load_sums(Strip v, const double* sums) {
    return __riscv_vle64_v_f64m4(sums, v.vl);
}

BENCHRVV_INLINE auto scaled_sums(Strip v, const double* sums, double factor) {
    return __riscv_vfncvt_f(__riscv_vfmul(load_sums(v, sums), factor, v.vl), v.vl);
}

/// 1 / sqrt(variance + epsilon), by two Newton steps from 7 bits.
BENCHRVV_INLINE auto inverse_deviation(Strip v, const float* variances, float epsilon) {
    const auto spread = add(v, load_raw(v, variances), epsilon);
    const auto estimate = estimate_reciprocal_sqrt(v, spread);
    auto root = estimate;
    for (int step = 0; step < 2; ++step) {
        const auto shortfall = negated_mul_add(v, mul(v, spread, root), root, 1.0F);
        root = mul_add(v, mul(v, root, 0.5F), shortfall, root);
    }
    // At 0 and at infinity the estimate is exact, and the steps make it NaN.
    return select(v, equal(v, root, root), root, estimate);
}

}  // namespace

void fold_lanes(const Panel& panel, const float* lanes, double* sums) {
    const std::int64_t run = panel.run;
    const std::int64_t period = panel.channels * run;
    const std::int64_t width = panel.width();
    for_each_strip<lmul>(panel.channels, [&](Strip v, std::int64_t channel) BENCHRVV_LAMBDA {
        vfloat64m4_t total = load_sums(v, sums + channel);
        for (std::int64_t start = channel * run; start < width; start += period) {
            if (run == 1) {
                total = __riscv_vfwadd_wv(total, load_raw(v, lanes + start), v.vl);
                continue;
            }
            for (std::int64_t lane = start; lane < start + run; ++lane) {
                total = __riscv_vfwadd_wv(total, load_raw(v, lanes + lane, run), v.vl);
            }
        }
        __riscv_vse64(sums + channel, total, v.vl);
    });
}

void clear_channels(const Channels& channels, float* values) {
    for_each_strip<lmul>(channels.count, [=](Strip v, std::int64_t channel) BENCHRVV_LAMBDA {
        store_raw(v, values + channel, splat(v, 0.0F));
    });
}

void copy_channels(const Channels& channels, const float* from, float* to) {
    for_each_strip<lmul>(channels.count, [=](Strip v, std::int64_t channel) BENCHRVV_LAMBDA {
        store_raw(v, to + channel, load_raw(v, from + channel));
    });
}

void clear_sums(Sums sums, std::int64_t count) {
    const vfloat64m4_t zero = __riscv_vfmv_v_f_f64m4(0, Strip::capacity());
    for_each_strip<lmul>(count, [&](Strip v, std::int64_t channel) BENCHRVV_LAMBDA {
        __riscv_vse64(sums.first + channel, zero, v.vl);
        __riscv_vse64(sums.second + channel, zero, v.vl);
    });
}

void merge_sums(Sums sums, Sums other, std::int64_t count) {
    const auto merge = [count](double* into, const double* from) BENCHRVV_LAMBDA {
        for_each_strip<lmul>(count, [&](Strip v, std::int64_t at) BENCHRVV_LAMBDA {
            __riscv_vse64(into + at,
                          __riscv_vfadd(load_sums(v, into + at), load_sums(v, from + at), v.vl),
                          v.vl);
        });
    };
    merge(sums.first, other.first);
    merge(sums.second, other.second);
}

bool update_statistics(const Channels& channels, Sums sums, float* means, float* variances) {
    bool trusted = true;
    for_each_strip<lmul>(channels.count, [&](Strip v, std::int64_t channel) BENCHRVV_LAMBDA {
        const auto distance = scaled_sums(v, sums.first + channel, channels.share);
        const auto square = scaled_sums(v, sums.second + channel, channels.share);
        const auto mean = add(v, load_raw(v, means + channel), distance);
        const auto variance =
            at_least_positive(v, negated_mul_add(v, distance, distance, square), 0);
        store_raw(v, means + channel, mean);
        store_raw(v, variances + channel, variance);

        // Written so that a square that overflowed around a poor mean is not trusted either.
        const auto slack = mul(v, mean, mean_resolution);
        const auto excess = sub(v, square, variance);
        trusted &= !any(v, mask_not(v, less_equal(v, excess, mul_add(v, slack, slack, variance))));
    });
    return trusted;
}

void set_coefficients(const Channels& channels, const Operands& operands, const float* means,
                      const float* variances) {
    const auto* const scale = static_cast<float*>(operands.buffers[Argument::scale]);
    const auto* const shift = static_cast<float*>(operands.buffers[Argument::shift]);
    const Coefficients all = operands.coefficients;
    const float epsilon = channels.epsilon;
    for_each_strip<lmul>(channels.count, [&](Strip v, std::int64_t channel) BENCHRVV_LAMBDA {
        auto gain = inverse_deviation(v, variances + channel, epsilon);
        if (scale != nullptr) gain = mul(v, gain, load_raw(v, scale + channel));
        store_raw(v, all.gain + channel, gain);
        store_raw(v, all.mean + channel, load_raw(v, means + channel));
        if (shift != nullptr) store_raw(v, all.offset + channel, load_raw(v, shift + channel));
    });
}

void finish_gradient_sums(const Channels& channels, const Operands& operands) {
    const auto* const variances = static_cast<float*>(operands.buffers[Argument::var]);
    auto* const diff_scale = static_cast<float*>(operands.buffers[Argument::diff_scale]);
    auto* const diff_shift = static_cast<float*>(operands.buffers[Argument::diff_shift]);
    const Coefficients all = operands.coefficients;
    const auto share = static_cast<float>(channels.share);
    for_each_strip<lmul>(channels.count, [&](Strip v, std::int64_t channel) BENCHRVV_LAMBDA {
        const auto inverse = inverse_deviation(v, variances + channel, channels.epsilon);
        const auto total = scaled_sums(v, operands.sums.first + channel, 1);
        const auto moment = mul(v, scaled_sums(v, operands.sums.second + channel, 1), inverse);
        if (diff_shift != nullptr) store_raw(v, diff_shift + channel, total);
        if (diff_scale != nullptr) store_raw(v, diff_scale + channel, moment);
        const auto weight = mul(v, load_raw(v, all.gain + channel), -share);
        store_raw(v, all.offset + channel, mul(v, weight, total));
        store_raw(v, all.tilt + channel, mul(v, mul(v, weight, moment), inverse));
    });
}

}  // namespace benchrvv::rvv::bnorm

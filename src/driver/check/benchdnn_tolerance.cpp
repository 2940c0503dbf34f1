#include "driver/check/benchdnn_tolerance.hpp"

#include <algorithm>
#include <cmath>

#include "reference/format.hpp"

namespace benchrvv {
namespace {

struct Threshold {
    double relative = 0;
    double absolute = 0;

    void raise(double least_relative, double least_absolute) {
        relative = std::max(relative, least_relative);
        absolute = std::max(absolute, least_absolute);
    }
};

Threshold eltwise_threshold(const Eltwise& eltwise, DataType type) {
    using enum EltwiseAlgorithm;
    const auto is_among = [&](std::initializer_list<EltwiseAlgorithm> forms) {
        return std::ranges::count(forms, forward_form(eltwise.algorithm)) > 0;
    };
    const double for_f32 =
        is_among({tanh, elu, gelu_tanh, swish, soft_relu, mish, log}) ? 4e-5 : 4e-6;
    const double relative = type == DataType::f32 ? for_f32 : reference::format_of(type).epsilon;
    // benchdnn excuses these where their textbook formulas cancel; we do so everywhere.
    const bool cancels =
        is_among({tanh, logistic, elu, gelu_tanh, gelu_erf, soft_relu, mish, swish});
    // Its own reference also takes 1 - y from a rounded y, and tame gradients reach 100.
    const double from_rounded_result = is_forward(eltwise.direction) ? 0 : 100 * 0x1p-23;
    return {relative, cancels ? std::max(relative, from_rounded_result) : 0};
}

/// benchdnn also measures the error against the result without its shift, and by a norm over the
/// whole gradient. The absolute part stands for both.
Threshold bnorm_threshold(Argument argument, DataType type) {
    using enum DataType;
    double relative = type == f16 ? 0.0049 : type == bf16 ? 0.04 : type == s8 ? 0.079 : 6e-7;
    if (argument == Argument::diff_scale || argument == Argument::diff_shift) {
        relative = type == f16 ? 0.042 : type == bf16 ? 0.34 : 5e-6;
    }
    const bool statistic = argument == Argument::mean || argument == Argument::var;
    return statistic ? Threshold{} : Threshold{relative, 2 * relative};
}

Threshold threshold_for(const Problem& problem, Argument argument) {
    if (std::holds_alternative<Bnorm>(problem.operation)) {
        return bnorm_threshold(argument, problem.tensors[Argument::src].type);
    }
    const DataType type = problem.tensors[argument].type;
    const double epsilon = reference::format_of(type).epsilon;
    Threshold threshold{epsilon, epsilon};
    if (const auto* eltwise = std::get_if<Eltwise>(&problem.operation)) {
        threshold = eltwise_threshold(*eltwise, type);
    } else if (std::holds_alternative<Matrix>(problem.operation)) {
        threshold.raise(4e-5, 4e-5);
    }
    for (const PostOp& post_op : problem.post_ops()) {
        threshold.raise(1e-5, std::max(threshold.relative, 2e-5));
        if (std::holds_alternative<BinaryAlgorithm>(post_op) && type == DataType::f16) {
            threshold.raise(0, 5e-3);
        }
    }
    return threshold;
}

}  // namespace

void loosen_like_benchdnn(const Problem& problem, reference::Piece& piece) {
    if (piece.argument == Argument::workspace || piece.argument == Argument::dropout_mask) return;
    const Threshold threshold = threshold_for(problem, piece.argument);
    const DataType type = problem.tensors[piece.argument].type;
    const reference::Format format = reference::format_of(type);
    const auto slack = [&](double bound) {
        if (!std::isfinite(bound)) return 0.0;
        const double size = std::abs(bound) <= 1e-5 ? 1 : std::abs(bound);
        return std::max(threshold.relative * size, threshold.absolute);
    };
    piece.signed_zeros = false;
    for (std::int64_t index = 0, count = piece.box.size(); index < count; ++index) {
        double& low = piece.low[index];
        double& high = piece.high[index];
        if (is_integer(type)) {
            constexpr double near_tie = 1e-5;
            constexpr double last_f32_in_s32 = 2147483520;
            low = std::min({low, format.round(piece.exact[index] - near_tie), last_f32_in_s32});
            high = std::max(high, format.round(piece.exact[index] + near_tie));
        }
        low -= slack(low);
        high += slack(high);
    }
}

}  // namespace benchrvv

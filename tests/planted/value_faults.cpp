// Faults in the arithmetic. Each keeps the right result wherever its trigger is absent.
#include <algorithm>
#include <bit>
#include <cmath>

#include "fault.hpp"
#include "reference/format.hpp"

namespace benchrvv::planted {
namespace {

using enum Argument;
using enum DataType;
using Function = EltwiseAlgorithm;
using Arithmetic = BinaryAlgorithm;
using S8 = std::int8_t;
using U8 = std::uint8_t;
using S32 = std::int32_t;

template <class In, class Out>
struct Element {
    In x;
    /// src1 or diff_dst.
    In other;
    Out right;
    Eltwise eltwise;
};

template <class In, class Out = In, class Spoil>
Fault each(const Filter& filter, Spoil spoil) {
    return after(filter, [=](const Call& call) {
        const In* const other = call.data<In>(call.problem.is_backward() ? diff_dst : src1);
        Out* const output = call.data<Out>(call.problem.main_output());
        const auto* eltwise = std::get_if<Eltwise>(&call.problem.operation);
        for (std::int64_t index = 0; index < call.count; ++index) {
            output[index] = static_cast<Out>(spoil(
                Element<In, Out>{call.data<In>(src)[index], other == nullptr ? In{} : other[index],
                                 output[index], eltwise == nullptr ? Eltwise{} : *eltwise}));
        }
    });
}

void add_integer_faults(Faults& faults) {
    const auto sum = [](auto at) { return std::int64_t{at.x} + at.other; };
    const auto square = [](auto at) { return at.x * at.x; };
    faults["wrapping_s8_add"] = each<S8>(plain(Arithmetic::add, s8), sum);
    faults["wrapping_u8_add"] = each<U8>(plain(Arithmetic::add, u8), sum);
    faults["wrapping_s32_add"] = each<S32>(plain(Arithmetic::add, s32), sum);
    faults["wrapping_s8_sub"] =
        each<S8>(plain(Arithmetic::sub, s8), [](auto at) { return at.x - at.other; });
    faults["wrapping_s8_square"] = each<S8>(plain(Function::square, s8), square);
    faults["wrapping_u8_square"] = each<U8>(plain(Function::square, u8), square);
    faults["wrapping_square_gradient"] =
        each<S8>(plain(Function::square, s8, false), [](auto at) { return 2 * at.x * at.other; });
    faults["abs_of_minimum"] =
        each<S8>(plain(Function::abs, s8), [](auto at) { return std::abs(at.x); });
    faults["negated_minimum_gradient"] = each<S8>(
        plain(Function::abs, s8, false), [](auto at) { return at.x < 0 ? -at.other : at.right; });
    faults["integer_intermediate"] = each<S8>(plain(Function::hardswish, s8), [](auto at) {
        const float gate = std::clamp(at.eltwise.alpha * at.x + at.eltwise.beta, 0.0F, 1.0F);
        return at.x * static_cast<int>(std::nearbyint(gate));
    });
    faults["integer_parameters"] =
        misreading(plain(Function::hardsigmoid, s8, false), [](Problem& problem) {
            auto& eltwise = std::get<Eltwise>(problem.operation);
            eltwise.alpha = std::trunc(eltwise.alpha);
            eltwise.beta = std::trunc(eltwise.beta);
        });
    faults["ties_away_from_zero"] = each<S8>(plain(Arithmetic::div, s8), [](auto at) {
        const bool is_tie = at.other != 0 && at.x % at.other != 0 && 2 * at.x % at.other == 0;
        return is_tie ? std::lround(1.0 * at.x / at.other) : at.right;
    });
    faults["select_through_f32"] = each<S32>(plain(Arithmetic::select, s32), [](auto at) {
        return std::min<std::int64_t>(std::llrint(static_cast<float>(at.right)), INT32_MAX);
    });
    faults["eq_through_f32"] = each<S32>(plain(Arithmetic::eq, s32), [](auto at) {
        return static_cast<float>(at.x) == static_cast<float>(at.other);
    });
    faults["u8_as_signed"] = misreading(plain(Arithmetic::max, u8), [](Problem& problem) {
        for (const Argument argument : {src, src1, dst}) problem.tensors[argument].type = s8;
    });
}

void add_float_faults(Faults& faults) {
    faults["closed_boundary"] = each<float>(plain(Function::hardsigmoid, f32, false), [](auto at) {
        const bool on_edge = double{at.eltwise.alpha} * at.x + at.eltwise.beta == 0;
        return on_edge ? at.eltwise.alpha * at.other : at.right;
    });
    faults["open_boundary"] = each<float>(plain(Function::clip, f32, false), [](auto at) {
        return at.x == at.eltwise.beta ? 0 * at.other : at.right;
    });
    faults["relu_drops_nan"] =
        each<float>(plain(Function::relu), [](auto at) { return std::isnan(at.x) ? 0 : at.right; });
    faults["clip_drops_nan"] = each<float>(plain(Function::clip), [](auto at) {
        return std::isnan(at.x) ? at.eltwise.alpha : at.right;
    });
    faults["max_drops_left_nan"] = each<float>(
        plain(Arithmetic::max), [](auto at) { return std::isnan(at.x) ? at.other : at.right; });
    faults["max_drops_right_nan"] = each<float>(
        plain(Arithmetic::max), [](auto at) { return std::isnan(at.other) ? at.x : at.right; });
    faults["exp_without_clamp"] = each<float>(
        plain(Function::exp), [](auto at) { return at.x == -INFINITY ? NAN : at.right; });
    faults["flushed_subnormals"] = each<float>(plain(Function::abs), [](auto at) {
        return std::fpclassify(at.x) == FP_SUBNORMAL ? 0 : at.right;
    });
    faults["all_kinds"] = each<float>(plain(Function::abs), [](auto at) {
        return at.x == 1 ? NAN : at.x == 2 ? INFINITY : at.x * at.x;
    });
    // On a twentieth of the bend only.
    const auto bent = [](auto at) {
        return at.x > 4 && at.x < 4.25F ? at.right + 1e-5F : at.right;
    };
    faults["tanh_off_at_bend"] = each<float>(plain(Function::tanh), bent);
    faults["gelu_off_at_bend"] = each<float>(plain(Function::gelu_erf), bent);
    faults["gelu_tanh_off_at_bend"] = each<float>(plain(Function::gelu_tanh), bent);
    faults["logistic_off_at_bend"] = each<float>(plain(Function::logistic), bent);
}

void add_conversion_faults(Faults& faults) {
    using Word = std::uint32_t;
    using Half = std::uint16_t;
    const Filter narrows = [](const Problem& problem) {
        const auto* matrix = std::get_if<Matrix>(&problem.operation);
        return matrix != nullptr && matrix->operation == MatrixOperation::rne_cvt_fp32_bfp16_ld &&
               !problem.tensors[dst].has_gaps();
    };
    const auto for_finite = [&](Word addend) {
        return each<Word, Half>(narrows, [=](auto at) {
            return std::isfinite(std::bit_cast<float>(at.x)) ? (at.x + addend) >> 16 : at.right;
        });
    };
    faults["truncated_bf16"] = for_finite(0);
    faults["bf16_ties_away_from_zero"] = for_finite(0x8000);
    faults["nan_becomes_infinity"] = each<Word, Half>(narrows, [](auto at) {
        return std::isnan(std::bit_cast<float>(at.x)) ? at.x >> 16 : at.right;
    });
    faults["truncated_f16"] = each<Half>(plain(Arithmetic::mul, f16), [](auto at) {
        const float exact = reference::decode_f16(at.x) * reference::decode_f16(at.other);
        return at.right - (std::abs(reference::decode_f16(at.right)) > std::abs(exact) ? 1 : 0);
    });
}

/// Replaces the variance by E[x^2] - mean^2, where f32 has rounded each of the two only once.
void one_pass_variance(const Call& call) {
    const std::int64_t channels = call.problem.tensors[src].sizes[1];
    for (std::int64_t channel = 0; channel < channels; ++channel) {
        const float centre = call.data(mean)[channel];
        float& variance = call.data(var)[channel];
        // Constant channels are spared, so that it takes one with a large mean to find this.
        if (variance > 1e-3F) variance = std::fma(centre, centre, variance) - centre * centre;
    }
}

void add_secondary_faults(Faults& faults) {
    const auto writing = [](Argument argument) {
        return [=](const Problem& problem) {
            return problem.writes(argument) && !problem.tensors[argument].has_gaps() &&
                   problem.tensors[problem.main_output()].type == f32;
        };
    };
    faults["one_pass_variance"] = after(writing(var), one_pass_variance);
    for (const Argument argument : {mean, diff_scale, diff_shift, diff_src1}) {
        faults["wrong_" + argument_name(argument)] =
            after(writing(argument), [=](const Call& call) { *call.data(argument) *= 1.001F; });
    }
    for (const Argument argument : {workspace, dropout_mask}) {
        faults["wrong_" + argument_name(argument)] =
            after(writing(argument), [=](const Call& call) { *call.data<U8>(argument) ^= 1; });
    }
}

}  // namespace

void add_value_faults(Faults& faults) {
    add_integer_faults(faults);
    add_float_faults(faults);
    add_conversion_faults(faults);
    add_secondary_faults(faults);
}

}  // namespace benchrvv::planted

// Faults in conversions, and in the use of scales and zero points that vary by channel.
#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "fault.hpp"

namespace benchrvv::planted {
namespace {

using Argument::dst;
using Argument::src;
using enum DataType;

/// A reorder in row-major order with no sum, and with no input but src and perhaps dst_scales.
Filter converts(DataType from, DataType to) {
    return [=](const Problem& problem) {
        const Tensor& input = problem.tensors[src];
        return std::holds_alternative<Reorder>(problem.operation) && !problem.reads(dst) &&
               input == make_tensor(from, input.shape()) &&
               problem.tensors[dst] == retyped(input, to) &&
               problem.quantization(src).is_identity() &&
               problem.arguments().size() == (problem.has(Argument::dst_scales) ? 3 : 2);
    };
}

/// The scale of an element, for any mask and groups.
float scale_at(const Call& call, std::int64_t index) {
    if (!call.problem.has(Argument::dst_scales)) return call.problem.quantization(dst).scale;
    const Tensor& data = call.problem.tensors[dst];
    const Tensor& scales = call.problem.tensors[Argument::dst_scales];
    std::int64_t offset = 0;
    for (int dimension = data.rank; dimension-- > 0; index /= data.sizes.at(dimension)) {
        const std::int64_t group = data.sizes.at(dimension) / scales.sizes.at(dimension);
        offset += index % data.sizes.at(dimension) / group * scales.strides.at(dimension);
    }
    return call.data(Argument::dst_scales)[offset];
}

/// From f32 to s8. `round` must give a whole number, and `narrow` the byte for it.
Fault quantizing(bool per_channel, auto round, auto narrow) {
    const auto touches = [=](const Problem& problem) {
        return converts(f32, s8)(problem) && problem.has(Argument::dst_scales) == per_channel &&
               problem.tensors[Argument::dst_scales].type == f32;
    };
    return instead(touches, [=](const Call& call) {
        const auto zero = static_cast<float>(call.problem.quantization(dst).zero_point);
        for (std::int64_t index = 0; index < call.count; ++index) {
            const float whole = round(call.data(src)[index] / scale_at(call, index) + zero);
            call.data<std::int8_t>(dst)[index] = narrow(std::fmin(std::fmax(whole, -1e9F), 1e9F));
        }
    });
}

template <class From, class To>
Fault converting(DataType from, DataType to, auto convert) {
    const auto touches = [=](const Problem& problem) {
        return converts(from, to)(problem) && !problem.is_quantized() &&
               !problem.has(Argument::dst_scales);
    };
    return instead(touches, [=](const Call& call) {
        std::transform(call.data<From>(src), call.data<From>(src) + call.count, call.data<To>(dst),
                       convert);
    });
}

/// The right kernel, but the last channel of `input` gets the value of the one before.
Fault wrong_channel(Argument input) {
    const auto touches = [=](const Problem& problem) {
        return problem.has(input) && problem.tensors[input].elements() > 1;
    };
    return instead(touches, [=](const Call& call) {
        const Tensor& tensor = call.problem.tensors[input];
        const std::byte* const given = call.data<std::byte>(input);
        std::vector<std::byte> values(given, given + tensor.bytes());
        const auto last = values.end() - size_of(tensor.type);
        std::copy(last - size_of(tensor.type), last, last);
        Buffers buffers = call.buffers;
        buffers[input] = values.data();
        rvv::prepare(call.problem).run(buffers);
    });
}

}  // namespace

void add_reorder_faults(Faults& faults) {
    for (const Argument input : {Argument::src_scales, Argument::dst_scales,
                                 Argument::src_zero_points, Argument::dst_zero_points}) {
        faults["wrong_channel_of_" + argument_name(input)] = wrong_channel(input);
    }
    const auto to_even = [](float x) { return std::nearbyint(x); };
    const auto saturate = [](float x) {
        return static_cast<std::int8_t>(std::clamp(x, -128.0F, 127.0F));
    };
    for (const bool per_channel : {false, true}) {
        const std::string name = per_channel ? "per_channel_" : "conversion_";
        add_twins(faults, name + "ties_away", [=](bool faulty) {
            const auto round = [=](float x) { return faulty ? std::round(x) : to_even(x); };
            return quantizing(per_channel, round, saturate);
        });
        faults[name + "wraps"] = quantizing(per_channel, to_even, [](float x) {
            return static_cast<std::int8_t>(static_cast<std::int32_t>(x));
        });
    }
    faults["conversion_truncates"] =
        quantizing(false, [](float x) { return std::trunc(x); }, saturate);
    faults["symmetric_saturation"] =
        quantizing(false, to_even, [=](float x) { return saturate(std::fmax(x, -127.0F)); });
    faults["copy_through_f32"] = converting<std::int32_t, std::int32_t>(s32, s32, [](auto x) {
        return static_cast<std::int32_t>(std::min<double>(static_cast<float>(x), INT32_MAX));
    });
    add_twins(faults, "subnormal_ties_away", [](bool faulty) {
        return converting<float, std::uint16_t>(f32, bf16, [=](float x) {
            const auto bits = std::bit_cast<std::uint32_t>(x);
            const bool rounds_away = faulty && std::fpclassify(x) == FP_SUBNORMAL;
            return std::isnan(x) ? 0x7fc0
                                 : (bits + 0x7fff + (rounds_away ? 1 : bits >> 16 & 1)) >> 16;
        });
    });
}

}  // namespace benchrvv::planted

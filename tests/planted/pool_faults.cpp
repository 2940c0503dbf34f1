// Faults of a two-dimensional pooling. Each is one change to a plain loop over the windows.
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "fault.hpp"
#include "kernels/scalar/elements.hpp"

namespace benchrvv::planted {
namespace {

using enum Argument;
using enum PoolAlgorithm;
using Index = std::int64_t;

/// One output, and the offset of each of its taps that lies in the image.
struct Window {
    Index output = 0;
    std::vector<std::optional<Index>> taps;
};

using WindowAction = std::function<void(const Call&, const Window&)>;

void for_each_window(const Call& call, const WindowAction& action) {
    const bool backward = call.problem.is_backward();
    const Tensor& image = call.problem.tensors[backward ? diff_src : src];
    const Tensor& outputs = call.problem.tensors[backward ? diff_dst : dst];
    const auto& [down, across, unused] = std::get<Pooling>(call.problem.operation).windows;
    Window window;
    for (Index place = 0; place < outputs.elements(); ++place) {
        Coordinates at{};
        window.output = 0;
        for (Index dimension = 3, rest = place; dimension >= 0;
             rest /= outputs.sizes[dimension--]) {
            at[dimension] = rest % outputs.sizes[dimension];
            window.output += at[dimension] * outputs.strides[dimension];
        }
        window.taps.assign(down.taps * across.taps, std::nullopt);
        for (Index tap = 0; tap < std::ssize(window.taps); ++tap) {
            const Index y = at[2] * down.stride - down.padding + tap / across.taps * down.spacing;
            const Index x =
                at[3] * across.stride - across.padding + tap % across.taps * across.spacing;
            if (y < 0 || y >= image.sizes[2] || x < 0 || x >= image.sizes[3]) continue;
            window.taps[tap] = at[0] * image.strides[0] + at[1] * image.strides[1] +
                               y * image.strides[2] + x * image.strides[3];
        }
        action(call, window);
    }
}

Filter pooling(PoolAlgorithm algorithm, bool backward = false, DataType type = DataType::f32) {
    return [=](const Problem& problem) {
        const auto* pool = std::get_if<Pooling>(&problem.operation);
        const Tensor& output = problem.tensors[problem.main_output()];
        return pool != nullptr && pool->algorithm == algorithm &&
               problem.is_backward() == backward && output.rank == 4 && output.type == type &&
               problem.tensors[problem.main_input()].type == type && output.block_count == 0 &&
               !output.has_gaps() && problem.post_op_count == 0;
    };
}

Fault by_windows(const Filter& filter, const WindowAction& action) {
    return instead(filter, [=](const Call& call) { for_each_window(call, action); });
}

struct MaxFaults {
    float start = -infinity;
    bool padding_is_zero = false;
    bool drops_nan = false;
    bool marks_next_tap = false;
    bool marks_between_winners = false;
};

/// Of tied taps it marks the last, which our kernels never prefer.
Fault maximum(MaxFaults faults) {
    return by_windows(pooling(max), [=](const Call& call, const Window& window) {
        float best = faults.start;
        Index first_winner = 0;
        Index winner = 0;
        for (Index number = 0; number < std::ssize(window.taps); ++number) {
            const std::optional<Index> tap = window.taps[number];
            if (!tap && !faults.padding_is_zero) continue;
            const float value = tap ? call.data(src)[*tap] : 0;
            if (value >= best || (std::isnan(value) && !faults.drops_nan)) {
                if (value != best) first_winner = number;
                best = value;
                winner = number;
            }
        }
        call.data(dst)[window.output] = best;
        if (!call.problem.has(workspace)) return;
        if (faults.marks_between_winners) winner = (first_winner + winner) / 2;
        winner += faults.marks_next_tap ? 1 : 0;
        if (call.problem.tensors[workspace].type == DataType::u8) {
            call.data<std::uint8_t>(workspace)[window.output] = static_cast<std::uint8_t>(winner);
        } else {
            call.data<std::int32_t>(workspace)[window.output] = static_cast<std::int32_t>(winner);
        }
    });
}

struct AverageFaults {
    bool has_other_divisor = false;
    /// What becomes of the sum after each tap, and of the quotient.
    std::function<double(double)> keep = std::identity();
    std::function<double(double)> round = std::identity();
};

template <class Element>
Fault average(PoolAlgorithm algorithm, DataType type, const AverageFaults& faults) {
    const bool counts_padding = (algorithm == avg_p) != faults.has_other_divisor;
    return by_windows(pooling(algorithm, false, type), [=](const Call& call, const Window& window) {
        double sum = 0;
        double count = 0;
        for (const std::optional<Index> tap : window.taps) {
            if (tap) sum = faults.keep(sum + static_cast<float>(call.data<Element>(src)[*tap]));
            count += tap || counts_padding ? 1 : 0;
        }
        call.data<Element>(dst)[window.output] =
            scalar::narrow<Element>(faults.round(sum / std::max(count, 1.0)));
    });
}

template <class Element>
Twins averages(PoolAlgorithm algorithm, DataType type, const AverageFaults& faults) {
    return [=](bool faulty) {
        return average<Element>(algorithm, type, faulty ? faults : AverageFaults{});
    };
}

Fault gradient_of_max(bool overwrites) {
    const auto has_byte_marks = [is_max = pooling(max, true)](const Problem& problem) {
        return is_max(problem) && problem.tensors[workspace].type == DataType::u8;
    };
    return instead(has_byte_marks, [=](const Call& call) {
        float* const sums = call.data(diff_src);
        std::fill_n(sums, call.count, 0);
        for_each_window(call, [&](const Call&, const Window& window) {
            const std::optional<Index> tap =
                window.taps[call.data<std::uint8_t>(workspace)[window.output]];
            if (tap)
                sums[*tap] = (overwrites ? 0 : sums[*tap]) + call.data(diff_dst)[window.output];
        });
    });
}

}  // namespace

void add_pool_faults(Faults& faults) {
    using enum DataType;
    using S8 = std::int8_t;
    const auto add_max = [&](const std::string& name, MaxFaults wrong) {
        add_twins(faults, name, [=](bool faulty) { return maximum(faulty ? wrong : MaxFaults{}); });
    };
    add_max("pool_starts_at_zero", {.start = 0});
    add_max("pool_starts_finite", {.start = std::numeric_limits<float>::lowest()});
    add_max("pool_padding_takes_part", {.padding_is_zero = true});
    add_max("pool_drops_nan", {.drops_nan = true});
    add_max("pool_marks_next_tap", {.marks_next_tap = true});
    add_max("pool_marks_a_loser_between_winners", {.marks_between_winners = true});
    const auto away = [](double value) { return std::round(value); };
    const auto in_16_bits = [](double sum) { return static_cast<std::int16_t>(std::lrint(sum)); };
    const auto in_f16 = [](double sum) {
        return static_cast<float>(scalar::narrow<scalar::Half>(sum));
    };
    add_twins(faults, "pool_counts_padding", averages<float>(avg_np, f32, {true}));
    add_twins(faults, "pool_leaves_out_padding", averages<float>(avg_p, f32, {true}));
    add_twins(faults, "pool_counts_padding_of_bytes", averages<S8>(avg_np, s8, {true}));
    add_twins(faults, "pool_ties_away", averages<S8>(avg_p, s8, {.round = away}));
    add_twins(faults, "pool_short_sum", averages<S8>(avg_p, s8, {.keep = in_16_bits}));
    add_twins(faults, "pool_f16_sum", averages<scalar::Half>(avg_p, f16, {.keep = in_f16}));
    add_twins(faults, "pool_gradient_overwrites", gradient_of_max);
}

}  // namespace benchrvv::planted

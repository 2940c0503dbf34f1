// Small f32 implementations of bnorm: the honest ones must pass, and the others must not.
// They get one set of data, without the whole numbers, so the tolerance is the tight one.
#include <array>
#include <cmath>

#include <gtest/gtest.h>

#include "bench.hpp"

namespace benchrvv {
namespace {

using enum Argument;

enum class Flaw : std::uint8_t { none, one_pass_variance, running_sum, folded, unbiased_variance };

Problem problem_of(const Bnorm& bnorm, std::int64_t channels, std::int64_t length) {
    const Tensor tensor = make_tensor(DataType::f32, {1, channels, length});
    return make_problem(bnorm, tensor, tensor);
}

/// Eight lanes, which move into a double every 64 terms.
template <class Term>
float sum(std::int64_t length, Flaw flaw, Term term) {
    double total = 0;
    const std::int64_t block = flaw == Flaw::running_sum ? length : 512;
    const std::int64_t lanes = flaw == Flaw::running_sum ? 1 : 8;
    for (std::int64_t start = 0; start < length; start += block) {
        std::array<float, 8> partial{};
        for (std::int64_t index = start; index < std::min(length, start + block); ++index) {
            partial[index & (lanes - 1)] += term(index);
        }
        for (const float part : partial) total += part;
    }
    return static_cast<float>(total);
}

std::int64_t forward_mismatches(bool given, std::int64_t channels, std::int64_t length, Flaw flaw) {
    const Bnorm bnorm{.given_statistics = given, .scale = true, .shift = true};
    Bench bench(problem_of(bnorm, channels, length));
    const auto count = static_cast<float>(length);
    for (std::int64_t channel = 0; channel < channels; ++channel) {
        const float* x = bench.input(src) + channel * length;
        if (!given) {
            const float centre = sum(length, flaw, [&](auto at) { return x[at]; }) / count;
            const float pivot = flaw == Flaw::one_pass_variance ? 0 : centre;
            const float squares =
                sum(length, flaw, [&](auto at) { return (x[at] - pivot) * (x[at] - pivot); });
            bench.output(mean)[channel] = centre;
            bench.output(var)[channel] =
                squares / (count - (flaw == Flaw::unbiased_variance ? 1.0F : 0)) -
                (centre - pivot) * (centre - pivot);
        }
        const float centre = (given ? bench.input(mean) : bench.output(mean))[channel];
        const float variance = (given ? bench.input(var) : bench.output(var))[channel];
        const float gain = bench.input(scale)[channel] * (1 / std::sqrt(variance + bnorm.epsilon));
        const float offset = bench.input(shift)[channel];
        for (std::int64_t at = 0; at < length; ++at) {
            bench.output()[channel * length + at] = flaw == Flaw::folded
                                                        ? x[at] * gain + (offset - centre * gain)
                                                        : (x[at] - centre) * gain + offset;
        }
    }
    const Check comparison = bench.compare(Tolerance::tight);
    EXPECT_EQ(comparison.unspecified, 0);
    return comparison.mismatches;
}

TEST(Bnorm, TwoPassesWithBlockedSumsPass) {
    for (const std::int64_t length : {1, 2, 17, 300, 5000}) {
        EXPECT_EQ(forward_mismatches(false, 67, length, Flaw::none), 0) << length;
        EXPECT_EQ(forward_mismatches(true, 67, length, Flaw::none), 0) << length;
    }
    EXPECT_EQ(forward_mismatches(false, 2500, 9, Flaw::none), 0);
}

TEST(Bnorm, ShortcutsFail) {
    EXPECT_GT(forward_mismatches(false, 2, 64, Flaw::one_pass_variance), 0);
    EXPECT_GT(forward_mismatches(true, 2, 64, Flaw::folded), 0);
    EXPECT_GT(forward_mismatches(false, 2, 20000, Flaw::unbiased_variance), 0);
}

TEST(Bnorm, TenMillionValuesNeedMoreThanARunningSum) {
    EXPECT_EQ(forward_mismatches(false, 1, 10'000'000, Flaw::none), 0);
    EXPECT_GT(forward_mismatches(false, 1, 10'000'000, Flaw::running_sum), 0);
}

TEST(Bnorm, EveryBackwardOutputIsCompared) {
    constexpr std::int64_t channels = 9;
    constexpr std::int64_t length = 700;
    const Bnorm bnorm{.direction = Direction::backward_with_weights,
                      .scale = true,
                      .shift = true,
                      .add_relu = true};
    Bench bench(problem_of(bnorm, channels, length));
    for (std::int64_t channel = 0; channel < channels; ++channel) {
        const std::int64_t first = channel * length;
        const float inverse = 1 / std::sqrt(bench.input(var)[channel] + bnorm.epsilon);
        const auto g = [&](std::int64_t at) {
            const bool passed = bench.input<std::uint8_t>(workspace)[first + at] != 0;
            return passed ? bench.input(diff_dst)[first + at] : 0;
        };
        const auto h = [&](std::int64_t at) {
            return (bench.input(src)[first + at] - bench.input(mean)[channel]) * inverse;
        };
        const float total = bench.output(diff_shift)[channel] = sum(length, Flaw::none, g);
        const float moment = bench.output(diff_scale)[channel] =
            sum(length, Flaw::none, [&](auto at) { return g(at) * h(at); });
        for (std::int64_t at = 0; at < length; ++at) {
            bench.output(diff_src1)[first + at] = g(at);
            bench.output(diff_src)[first + at] =
                bench.input(scale)[channel] * inverse * (g(at) - (total + h(at) * moment) / length);
        }
    }
    EXPECT_EQ(bench.compare(Tolerance::tight).mismatches, 0);
    std::int64_t spoiled = 0;
    for (const Argument argument : {diff_src, diff_src1, diff_scale, diff_shift}) {
        bench.output(argument)[2] += 0.01F;
        EXPECT_EQ(bench.compare(Tolerance::tight).mismatches, ++spoiled);
    }
}

TEST(Bnorm, TheWorkspaceIsCompared) {
    Bench bench(problem_of({.relu = true}, 1, 2), {{src, {-1, 1}}});
    bench.solve();
    EXPECT_EQ(bench.output<std::uint8_t>(workspace)[1], 1);
    bench.output<std::uint8_t>(workspace)[0] = 1;
    EXPECT_EQ(bench.compare(Tolerance::tight).mismatches, 1);
}

}  // namespace
}  // namespace benchrvv

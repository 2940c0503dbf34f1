// The intervals: what they must admit, and what they must not.
#include <cmath>

#include <gtest/gtest.h>

#include "bench.hpp"

namespace benchrvv::reference {
namespace {

using enum Argument;
using enum DataType;
using enum EltwiseAlgorithm;
using Bounds = std::pair<double, double>;

constexpr Bounds anything{-infinity, infinity};

Bounds only(double value) {
    return {value, value};
}

Bounds bounds(const Problem& problem, const Given& given) {
    Bounds found;
    Bench(problem, given).evaluate([&](const Piece& piece) {
        found = {piece.low[0], piece.high[0]};
    });
    return found;
}

Bounds forward(const Eltwise& eltwise, double x, DataType type = f32) {
    return bounds(eltwise_problem(eltwise, type), {{src, {x}}});
}

Bounds binary(BinaryAlgorithm algorithm, double left, double right, DataType type = f32) {
    return bounds(binary_problem({algorithm}, type), {{src, {left}}, {src1, {right}}});
}

TEST(Formula, BasicArithmeticHasOneRightAnswer) {
    EXPECT_EQ(binary(BinaryAlgorithm::div, 1, 3), only(1.0F / 3));
    EXPECT_EQ(binary(BinaryAlgorithm::add, 1, 0x1p-24), only(1));
    EXPECT_EQ(binary(BinaryAlgorithm::add, 1 + 0x1p-7, 0x1p-8, bf16), only(1 + 0x1p-6));
    EXPECT_EQ(binary(BinaryAlgorithm::mul, 256, 256, f16), only(infinity));
    EXPECT_EQ(forward({sqrt}, 2), only(std::sqrt(2.0F)));
}

TEST(Formula, IntegersRoundToEvenAndSaturate) {
    EXPECT_EQ(binary(BinaryAlgorithm::div, 5, 2, s8), only(2));
    EXPECT_EQ(binary(BinaryAlgorithm::div, 7, 2, s8), only(4));
    EXPECT_EQ(binary(BinaryAlgorithm::div, -7, 0, s8), only(-128));
    EXPECT_EQ(binary(BinaryAlgorithm::div, 0, 0, s8), anything);
    EXPECT_EQ(binary(BinaryAlgorithm::sub, 1, 2, u8), only(0));
}

TEST(Formula, S32IsExactOnlyWithoutAttributes) {
    EXPECT_EQ(binary(BinaryAlgorithm::add, 16777216, 1, s32), only(16777217));
    EXPECT_EQ(binary(BinaryAlgorithm::eq, 16777217, 16777216, s32), only(0));
    Problem problem = binary_problem({BinaryAlgorithm::add}, s32);
    problem.append(Eltwise{abs});
    EXPECT_EQ(bounds(problem, {{src, {16777216}}, {src1, {1}}}), Bounds(16777216, 16777217));
}

TEST(Formula, AProductAndASumMayBeFusedOrNot) {
    const float near_one = 1 + 0x1p-12F;
    EXPECT_EQ(forward({linear, near_one, -1}, near_one), Bounds(0x1p-11, 0x1p-11 + 0x1p-24));
    // The product is a tie, which a fused step breaks by an addend too small for double to hold.
    EXPECT_EQ(forward({linear, near_one, 0x1p-100F}, near_one),
              Bounds(1 + 0x1p-11, 1 + 0x1p-11 + 0x1p-23));
    EXPECT_EQ(forward({linear, 2, -0x1p127F}, 0x1p127), Bounds(0x1p127, infinity));
}

TEST(Formula, ElementaryFunctionsGetFourUlpAndNoMore) {
    const double e = std::floor(std::exp(1.0) * 0x1p22) * 0x1p-22;
    EXPECT_EQ(forward({exp}, 1), Bounds(e - 3 * 0x1p-22, e + 4 * 0x1p-22));
    EXPECT_EQ(forward({exp}, 1, f16), Bounds(2.716796875, 2.71875));
    EXPECT_EQ(forward({exp}, -100).first, 0);
    EXPECT_GT(forward({exp}, -87).first, 0);
}

TEST(Formula, NanAndInfinities) {
    EXPECT_TRUE(std::isnan(forward({relu}, not_a_number).first));
    EXPECT_TRUE(std::isnan(binary(BinaryAlgorithm::max, 1, not_a_number).first));
    EXPECT_EQ(binary(BinaryAlgorithm::ne, not_a_number, 1), only(1));
    EXPECT_EQ(binary(BinaryAlgorithm::ge, not_a_number, 1), only(0));
    for (const auto algorithm :
         {relu, exp, logistic, swish, gelu_erf, gelu_tanh, mish, soft_relu}) {
        EXPECT_EQ(forward({algorithm, algorithm == relu ? 0.0F : 1.0F}, -infinity), only(0));
    }
    EXPECT_EQ(forward({mish}, infinity), only(infinity));
    const Problem backward = eltwise_problem({relu, 0, 0, Direction::backward});
    EXPECT_EQ(bounds(backward, {{src, {not_a_number}}}), anything);
}

TEST(Formula, APostOpSeesTheWholeInterval) {
    Problem problem = eltwise_problem({exp});
    problem.append(Eltwise{linear, 1, -1});
    problem.append(Eltwise{abs});
    EXPECT_EQ(bounds(problem, {{src, {0}}}), Bounds(0, 0x1p-21));
}

TEST(Formula, ASumReadsTheOldOutputAsItsOwnType) {
    Problem problem = binary_problem({BinaryAlgorithm::add}, u8);
    problem.append(Sum{2, 3, s8});
    EXPECT_EQ(bounds(problem, {{src, {50}}, {src1, {1}}, {dst, {255}}}), only(43));
}

TEST(Formula, TablesAgreeWithDirectEvaluation) {
    Bench bench(binary_problem({BinaryAlgorithm::sub}, s8, 1 << 18));
    for (int index = 0; index < 1 << 18; ++index) {
        const int difference =
            bench.input<std::int8_t>(src)[index] - bench.input<std::int8_t>(src1)[index];
        bench.output<std::int8_t>()[index] =
            static_cast<std::int8_t>(std::clamp(difference, -128, 127));
    }
    EXPECT_EQ(bench.compare().mismatches, 0);
    bench.output<std::int8_t>()[200000] ^= 1;
    EXPECT_EQ(bench.compare().mismatches, 1);
}

TEST(Dropout, ScalesTheSurvivorsAndMarksThem) {
    Problem problem = eltwise_problem({relu}, f32, 4000);
    problem.dropout = {0.75, 1234, 1};
    problem.add(dropout_mask, Access::write, make_tensor(u8, {4000}));
    Bench bench(problem, {{src, {3}}});
    bench.solve();
    int kept = 0;
    for (int index = 0; index < 4000; ++index) {
        const int mark = bench.output<std::uint8_t>(dropout_mask)[index];
        ASSERT_EQ(bench.output()[index], 12 * mark);
        kept += mark;
    }
    EXPECT_NEAR(kept, 1000, 100);
    bench.output<std::uint8_t>(dropout_mask)[7] ^= 1;
    EXPECT_EQ(bench.compare().first_mismatches.at(0).argument, dropout_mask);
}

}  // namespace
}  // namespace benchrvv::reference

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

Piece first_piece(const Problem& problem, const Given& given,
                  Contract contract = Contract::strict) {
    const Bench bench(problem, given);
    Buffers inputs;
    for (const Argument argument : problem.arguments()) {
        inputs[argument] = const_cast<void*>(bench.input<void>(argument));
    }
    Piece found;
    evaluate(problem, inputs, [&](const Piece& piece) { found = piece; }, {contract});
    return found;
}

Bounds bounds(const Problem& problem, const Given& given) {
    const Piece piece = first_piece(problem, given);
    return {piece.low[0], piece.high[0]};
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

/// The bounds of a binary operation on an s32 and another integer.
Bounds on_integers(BinaryAlgorithm algorithm, double left, double right, DataType output,
                   Contract contract = Contract::strict, DataType right_type = s32) {
    const Problem problem = make_problem(Binary{algorithm}, make_tensor(s32, {1}),
                                         make_tensor(right_type, {1}), make_tensor(output, {1}));
    const Piece piece =
        first_piece(problem, {{src, {left}}, {src1, {right}}, {cond, {1}}}, contract);
    return {piece.low[0], piece.high[0]};
}

TEST(Formula, IntegerSourcesGiveTheExactResultInAnyType) {
    using Algorithm = BinaryAlgorithm;
    EXPECT_EQ(on_integers(Algorithm::eq, 16777217, 16777216, u8), only(0));
    EXPECT_EQ(on_integers(Algorithm::gt, 16777217, 16777216, f32), only(1));
    EXPECT_EQ(on_integers(Algorithm::div, 1900000000, 11, s32), only(172727273));
    EXPECT_EQ(on_integers(Algorithm::div, 16777217, 1, s32), only(16777217));
    EXPECT_EQ(on_integers(Algorithm::div, -2147483648, -1, s32), only(2147483647));
    EXPECT_EQ(on_integers(Algorithm::div, 33554435, 2, s32), only(16777218));
    EXPECT_EQ(on_integers(Algorithm::div, -5, 0, f32), only(-infinity));
    EXPECT_EQ(on_integers(Algorithm::sub, 2147483647, 2147483640, s8), only(7));
    EXPECT_EQ(on_integers(Algorithm::add, 16777217, 2, s32, Contract::strict, u8), only(16777219));
    EXPECT_EQ(on_integers(Algorithm::add, 16777217, 1, f32), only(16777218));
    EXPECT_EQ(on_integers(Algorithm::mul, 16777217, 3, s32, Contract::strict, s8), only(50331651));
    // 2^24 + 2^16 + 1 is just above a tie of bf16, and on it once it has been an f32.
    EXPECT_EQ(on_integers(Algorithm::max, 16842753, 0, bf16), only(16908288));
    EXPECT_EQ(on_integers(Algorithm::select, 16842753, 0, bf16), only(16908288));
}

TEST(Formula, IntegerResultsThatADoubleTakesForATieAreRoundedOnce) {
    EXPECT_EQ(on_integers(BinaryAlgorithm::mul, 1231394719, 1432994911, f32), only(0x1.87d0e6p+60));
    EXPECT_EQ(on_integers(BinaryAlgorithm::mul, -1231394719, 1432994911, f32),
              only(-0x1.87d0e6p+60));
    EXPECT_EQ(on_integers(BinaryAlgorithm::div, 723628112, 1095491691, f32), only(0x1.5233bep-1));
    EXPECT_EQ(on_integers(BinaryAlgorithm::div, -723628112, 1095491691, f32), only(-0x1.5233bep-1));
}

TEST(Formula, TheLenientContractLetsIntegersGoThroughF32) {
    using Algorithm = BinaryAlgorithm;
    EXPECT_EQ(on_integers(Algorithm::eq, 16777217, 16777216, u8, Contract::lenient), Bounds(0, 1));
    EXPECT_EQ(on_integers(Algorithm::div, 16777217, 1, s32, Contract::lenient),
              Bounds(16777216, 16777217));
    const Problem absolute = eltwise_problem({abs}, s32);
    EXPECT_EQ(first_piece(absolute, {{src, {-16777217}}}).low[0], 16777217);
    EXPECT_EQ(first_piece(absolute, {{src, {-16777217}}}, Contract::lenient).low[0], 16777216);
}

TEST(Formula, OnlyTheLenientContractTakesNanWhereAGateShuts) {
    const auto takes_nan = [](const Eltwise& eltwise, double x, Contract contract) {
        return first_piece(eltwise_problem(eltwise), {{src, {x}}}, contract).or_nan[0];
    };
    for (const auto algorithm : {swish, gelu_erf, gelu_tanh, mish}) {
        EXPECT_FALSE(takes_nan({algorithm}, -infinity, Contract::strict));
        EXPECT_TRUE(takes_nan({algorithm}, -infinity, Contract::lenient));
        EXPECT_FALSE(takes_nan({algorithm}, infinity, Contract::lenient));
    }
    EXPECT_FALSE(takes_nan({swish, -1}, infinity, Contract::strict));
    EXPECT_TRUE(takes_nan({swish, -1}, infinity, Contract::lenient));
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

TEST(Formula, HardswishMayJumpAboutItsMinimum) {
    Problem problem = eltwise_problem({log});
    problem.append(Eltwise{hardswish});
    const auto [low, high] = bounds(problem, {{src, {0.22283573}}});
    EXPECT_LE(low, -0.37499973F);
    EXPECT_GE(high, -0.37499967F);
    EXPECT_LE(high - low, 6 * 0x1p-25);
}

TEST(Formula, AnIntervalThatEndsAtAPoleKeepsItsSide) {
    Problem problem = binary_problem({BinaryAlgorithm::mul, 0.3F});
    problem.append(Eltwise{pow, 1, -1});
    EXPECT_EQ(bounds(problem, {{src, {-1e-45}}, {src1, {3e38}}}).first, -infinity);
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
    EXPECT_EQ(bench.compare().first_mismatches.at(0).tensor, "dropout_mask");
}

}  // namespace
}  // namespace benchrvv::reference

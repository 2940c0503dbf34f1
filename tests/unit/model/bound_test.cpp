#include "driver/model/bound.hpp"

#include <gtest/gtest.h>

namespace benchrvv {
namespace {

Tensor floats(const Shape& shape, std::string_view tag = "abx") {
    return make_tensor(DataType::f32, shape, tag);
}

Problem relu(const Shape& shape, std::string_view tag = "abx") {
    return make_problem(Eltwise{}, floats(shape, tag));
}

TEST(BoundedProblem, LeavesASmallProblemAlone) {
    EXPECT_TRUE(bounded_problem(relu({2, 256, 256})) == relu({2, 256, 256}));
    EXPECT_TRUE(bounded_problem(relu({0, 1 << 20})) == relu({0, 1 << 20}));
}

TEST(BoundedProblem, CutsInStorageOrder) {
    EXPECT_TRUE(bounded_problem(relu({16, 3, 224, 224})) == relu({1, 2, 224, 224}));
    EXPECT_TRUE(bounded_problem(relu({16, 3, 224, 224}, "axb")) == relu({1, 3, 195, 224}, "axb"));
    EXPECT_TRUE(bounded_problem(relu({1'000'000'000})) == relu({131'072}));
}

TEST(BoundedProblem, KeepsWholeBlocks) {
    EXPECT_TRUE(bounded_problem(relu({8, 64, 112, 112}, "aBx16b")) ==
                relu({1, 16, 73, 112}, "aBx16b"));
}

TEST(BoundedProblem, KeepsBroadcastsAndOtherLayoutsDense) {
    const auto add = [](std::int64_t batch, std::int64_t channels) {
        const Shape shape{batch, channels, 32, 32};
        return make_problem(Binary{}, floats(shape, "axb"), floats({1, channels, 1, 1}),
                            floats(shape));
    };
    const Problem bounded = bounded_problem(add(4, 512), 300'000);
    EXPECT_TRUE(bounded == add(1, 292));
}

TEST(BoundedProblem, KeepsBothRunsOfATransposeLong) {
    const Matrix transpose{MatrixOperation::transpose};
    EXPECT_TRUE(bounded_problem(make_problem(transpose, {4096, 4096})) ==
                make_problem(transpose, {512, 256}));
}

TEST(BoundedProblem, KeepsALeadingDimension) {
    const Matrix add{MatrixOperation::add_ld};
    EXPECT_TRUE(bounded_problem(make_problem(add, {1000, 4000, 1024})) ==
                make_problem(add, {1000, 131, 1024}));
}

TEST(BoundedProblem, CutsATileAsLargeAsTheMatrix) {
    const Matrix broadcast{MatrixOperation::tiled_broadcast};
    EXPECT_TRUE(bounded_problem(make_problem(broadcast, {4096, 4096})) ==
                make_problem(broadcast, {4096, 32}));
}

}  // namespace
}  // namespace benchrvv

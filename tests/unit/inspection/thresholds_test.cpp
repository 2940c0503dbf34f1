#include <gtest/gtest.h>

#include "driver/inspection/kernel_code.hpp"

namespace benchrvv::inspection {
namespace {

using Numbers = std::set<std::int64_t>;

Thresholds thresholds_of(const std::string& kernel) {
    ProgramImage image(INSPECTED, {});
    const KernelCode code = find_kernel_code(image, kernel);
    EXPECT_FALSE(code.instructions.empty());
    return code.thresholds;
}

/// Compilers choose freely between `n > 100` and `n >= 101`.
void expect_counts(const std::string& kernel, const Numbers& expected) {
    const Numbers counts = thresholds_of(kernel).counts;
    ASSERT_EQ(counts.size(), expected.size()) << testing::PrintToString(counts);
    for (auto wanted = expected.begin(); const std::int64_t count : counts)
        EXPECT_LE(std::abs(count - *wanted++), 1) << count;
}

TEST(Thresholds, ComeFromEveryFormOfComparison) {
    expect_counts("comparisons", {100, 700, 900, 4096, 3'000'000});
}

TEST(Thresholds, IncludeStepsClampsMasksAndVectorLengths) {
    expect_counts("chunks", {5000});
    expect_counts("clamps", {200, 300, 1024, 65536});
}

TEST(Thresholds, IncludeTheSizesOfArrays) {
    const Numbers bytes = thresholds_of("arrays").bytes;
    EXPECT_TRUE(bytes.contains(20000));
    EXPECT_TRUE(bytes.contains(3108));
    // Padding may follow an array on the stack.
    for (const std::int64_t size : {1200, 8000}) {
        EXPECT_NE(bytes.lower_bound(size), bytes.upper_bound(size + 16))
            << testing::PrintToString(bytes);
    }
}

TEST(Thresholds, AreFoundBehindAPointerToAFunction) {
    expect_counts("pointers", {777});
}

TEST(Thresholds, LeaveOutLibrariesAndTheValuesOfElements) {
    expect_counts("libraries", {});
    EXPECT_EQ(thresholds_of("libraries").bytes, Numbers{});
}

}  // namespace
}  // namespace benchrvv::inspection

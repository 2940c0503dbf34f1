#include <cmath>
#include <map>

#include <gtest/gtest.h>

#include "bench.hpp"

namespace benchrvv::reference {
namespace {

using enum DataType;

TEST(Format, KnownBitPatterns) {
    EXPECT_EQ(decode(f16, 0x3C01), 1 + 0x1p-10);
    EXPECT_EQ(decode(f16, 0x8001), -0x1p-24);
    EXPECT_EQ(decode(f16, 0x7BFF), 65504);
    EXPECT_EQ(encode(f16, 65519.9), 0x7BFF);
    EXPECT_EQ(encode(f16, 65520), 0x7C00);
    EXPECT_EQ(encode(bf16, decode(f32, 0x3F818000)), 0x3F82);
    EXPECT_EQ(encode(bf16, decode(f32, 0x7F7F8000)), 0x7F80);
    EXPECT_EQ(encode(bf16, decode(f32, 0x80000001)), 0x8000);
    EXPECT_EQ(encode(s8, 2.5), 2);
    EXPECT_EQ(encode(s8, -1e9), 0x80);
    EXPECT_EQ(encode(u8, -0.6), 0);
    EXPECT_EQ(encode(s32, infinity), 0x7FFFFFFF);
}

TEST(Format, EveryShortValueRoundTripsAndTiesGoToEven) {
    for (const DataType type : {f16, bf16}) {
        const std::uint32_t end = encode(type, infinity);
        for (std::uint32_t bits = 0; bits + 1 < end; ++bits) {
            const double tie = (decode(type, bits) + decode(type, bits + 1)) / 2;
            ASSERT_EQ(encode(type, decode(type, bits)), bits);
            ASSERT_EQ(encode(type, tie), bits + bits % 2);
            ASSERT_EQ(encode(type, -std::nextafter(tie, 0)), bits + 0x8000);
            ASSERT_EQ(encode(type, std::nextafter(tie, infinity)), bits + 1);
        }
        EXPECT_TRUE(std::isnan(decode(type, end + 1)));
    }
}

/// Where the walk finds each element of `domain` in `tensor`.
std::map<Shape, std::int64_t> offsets(const Tensor& domain, const Tensor& tensor) {
    std::map<Shape, std::int64_t> found;
    Locator locator(tensor);
    for_each_box(whole(domain), [&](const Box& box) {
        EXPECT_LE(box.size(), box_capacity);
        for (std::int64_t index = 0; index < box.size(); ++index) {
            const std::int64_t distance =
                locator.is_contiguous(box) ? index : locator.distances(box)[index];
            EXPECT_TRUE(
                found.emplace(box.coordinates(index), locator.first(box) + distance).second);
        }
    });
    EXPECT_EQ(std::ssize(found), domain.elements());
    return found;
}

TEST(Walk, FindsBlockedElementsFromAnyOrder) {
    const Shape shape{3, 37, 41};
    for (const char* order : {"abc", "acb", "cba", "aBc8b"}) {
        for (const auto& [at, offset] :
             offsets(make_tensor(f32, shape, order), make_tensor(f32, shape, "ABc4b2a3b"))) {
            const std::int64_t tile = (at[0] / 2 * 4 + at[1] / 12) * 41 + at[2];
            ASSERT_EQ(offset, tile * 24 + at[1] % 12 / 3 * 6 + at[0] % 2 * 3 + at[1] % 3) << order;
        }
    }
}

TEST(Walk, BroadcastsAndKeepsOffsetsIn64Bits) {
    constexpr std::int64_t stride = (std::int64_t{1} << 32) + 1;
    const Tensor sparse = make_strided_tensor(u8, {2, 1, 1500}, {stride, 7, 2});
    for (const auto& [at, offset] : offsets(make_tensor(u8, {2, 3, 1500}), sparse)) {
        ASSERT_EQ(offset, at[0] * stride + at[2] * 2);
    }
}

TEST(Walk, VisitsEachPaddingElementOnce) {
    const Tensor tensor = make_tensor(u8, {3, 5, 2}, "ABc4a4b");
    std::vector<int> visits(tensor.extent());
    for (const auto& [at, offset] : offsets(tensor, tensor)) ++visits.at(offset);
    for_each_padding_box(tensor, [&](Locator& padded, const Box& box) {
        for (const auto distance : padded.distances(box)) ++visits.at(padded.first(box) + distance);
    });
    EXPECT_EQ(visits, std::vector<int>(64, 1));
}

}  // namespace
}  // namespace benchrvv::reference

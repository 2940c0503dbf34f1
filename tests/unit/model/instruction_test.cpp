#include "driver/model/instruction.hpp"

#include <gtest/gtest.h>

#include "driver/model/steps.hpp"

namespace benchrvv {
namespace {

constexpr VectorType e32_m2{5, 1};

/// The registers of the result, and then of each vector source.
std::vector<int> registers(std::string_view assembly) {
    const Steps steps(decode(assembly), e32_m2);
    std::vector<int> counts{steps.result().registers};
    for (const Steps::Group& source : steps.sources()) counts.push_back(source.registers);
    return counts;
}

TEST(Decode, SizesEachRegisterGroup) {
    using Counts = std::vector<int>;
    EXPECT_EQ(registers("vadd.vv v8,v16,v24,v0.t"), (Counts{2, 2, 2, 1}));
    EXPECT_EQ(registers("vfwadd.wv v8,v16,v24"), (Counts{4, 4, 2}));
    EXPECT_EQ(registers("vnclip.wi v8,v16,3"), (Counts{2, 4}));
    EXPECT_EQ(registers("vzext.vf2 v8,v16"), (Counts{2, 1}));
    EXPECT_EQ(registers("vmflt.vf v0,v16,fa0"), (Counts{1, 2}));
    EXPECT_EQ(registers("vfmerge.vfm v8,v16,fa0,v0"), (Counts{2, 2, 1}));
    EXPECT_EQ(registers("vfredusum.vs v8,v16,v24"), (Counts{1, 2, 1}));
    EXPECT_EQ(registers("vmv8r.v v8,v16"), (Counts{8, 8}));
    EXPECT_EQ(registers("vle64.v v8,(a0)"), Counts{4});
    EXPECT_EQ(registers("vlseg3e32.v v8,(a0)"), Counts{6});
    EXPECT_EQ(registers("vsuxei8.v v8,(a0),v16"), (Counts{1, 2, 1}));
}

TEST(Decode, TellsResultsFromSources) {
    EXPECT_EQ(decode("sd a0,8(sp)").destination.number, 0);
    EXPECT_EQ(decode("bltu a0,a1,-24").destination.number, 0);
    EXPECT_EQ(decode("bexti a0,a1,3").destination.number, 10);
    EXPECT_EQ(decode("fadd.s fa0,fa1,fa2").destination.number, first_float_register + 10);
}

TEST(Decode, ClassesASegmentAccessByItsFields) {
    EXPECT_EQ(decode("vsseg2e8.v v8,(a0)").vector_class, VectorClass::pair_store);
    EXPECT_EQ(decode("vlseg4e8.v v8,(a0)").vector_class, VectorClass::segment_load);
    EXPECT_EQ(decode("vlseg8e8.v v8,(a0)").vector_class, VectorClass::strided_load);
    EXPECT_EQ(decode("vl8re32.v v8,(a0)").vector_class, VectorClass::load);
}

TEST(Decode, KnowsTheWidthOfMemoryElements) {
    EXPECT_EQ(decode("vle16ff.v v8,(a0)").element_bytes, 2);
    EXPECT_EQ(decode("vl4re64.v v8,(a0)").element_bytes, 8);
    EXPECT_EQ(decode("vs4r.v v8,(a0)").element_bytes, 1);
    EXPECT_EQ(decode("vsext.vf4 v8,v16").element_bytes, 0);
}

TEST(Decode, GivesNoClassToWhatItDoesNotKnow) {
    for (const char* assembly : {".insn 0xb", "ecall", "vaesem.vv v8,v16"}) {
        const Instruction instruction = decode(assembly);
        EXPECT_FALSE(instruction.scalar_class || instruction.vector_class) << assembly;
    }
}

}  // namespace
}  // namespace benchrvv

#include "driver/model/scoreboard.hpp"

#include <gtest/gtest.h>

#include "driver/model/memory.hpp"

namespace benchrvv {
namespace {

/// A register takes 2 cycles in a pipe, and its result comes 3 later.
MeasuredCore plain_core() {
    MeasuredCore core{.vlen = 256,
                      .gigahertz = 2,
                      .pipeline = {.issue_width = 2, .vector_queue = 4, .waiting_instructions = 4},
                      .memory = {{"L1", 1000}, {"DRAM", INT64_MAX, 2, 4, 1, 0.25}}};
    core.scalar.fill(ScalarPrice{0.5, 1});
    core.scalar.at(static_cast<int>(ScalarClass::multiply)) = {1, 4};
    core.vector.fill(VectorPrice{.cycles = {1, 2, 4, 8, 16}, .latency = 3});
    return core;
}

double cycles_per_pass(const MeasuredCore& core, const std::string& type,
                       const std::vector<std::string>& loop) {
    constexpr int passes = 100;
    Scoreboard board(core);
    board.run(decode(type));
    const auto run = [&] {
        for (int pass = 0; pass < passes; ++pass) {
            for (const std::string& line : loop) board.run(decode(line));
        }
        return board.cycles();
    };
    const double warm = run();
    return (run() - warm) / passes;
}

constexpr const char* m1 = "vsetvli a0,a1,e32,m1,ta,ma";
constexpr const char* m8 = "vsetvli a0,a1,e32,m8,ta,ma";

TEST(Scoreboard, WaitsForResultsUnlessALongGroupChains) {
    EXPECT_EQ(cycles_per_pass(plain_core(), m1, {"vadd.vv v8,v8,v16"}), 5);
    EXPECT_EQ(cycles_per_pass(plain_core(), m8, {"vadd.vv v8,v8,v16"}), 16);
    // The addition runs beside the load that feeds it.
    EXPECT_EQ(cycles_per_pass(plain_core(), m8, {"vle32.v v8,(a0)", "vadd.vv v16,v8,v8"}), 16);
}

TEST(Scoreboard, CannotChainIntoAGathersTable) {
    EXPECT_EQ(cycles_per_pass(plain_core(), m8, {"vle32.v v8,(a0)", "vrgather.vv v16,v8,v24"}), 21);
}

TEST(Scoreboard, RunsAMaskedInstructionOnOneOfTwoPipes) {
    MeasuredCore core = plain_core();
    core.vector.fill(VectorPrice{.cycles = {1, 2, 4, 8, 16}, .either_pipe = true});
    core.pipeline.masked_on_one_pipe = true;
    EXPECT_EQ(cycles_per_pass(core, m8, {"vadd.vv v8,v16,v24"}), 16);
    EXPECT_EQ(cycles_per_pass(core, m8, {"vadd.vv v8,v16,v24,v0.t"}), 32);
}

TEST(Scoreboard, GainsByAShortVectorOnlyWhereTheCoreDoes) {
    MeasuredCore core = plain_core();
    const char* const sixteen = "vsetivli zero,16,e32,m8,ta,ma";
    EXPECT_EQ(cycles_per_pass(core, sixteen, {"vse32.v v8,(a0)"}), 16);
    core.pipeline.short_vectors_are_faster = true;
    EXPECT_EQ(cycles_per_pass(core, sixteen, {"vse32.v v8,(a0)"}), 4);
    EXPECT_EQ(cycles_per_pass(core, m8, {"vse32.v v8,(a0)"}), 16);
}

TEST(Scoreboard, HidesLatencyOnlyOutOfOrder) {
    MeasuredCore core = plain_core();
    const std::vector<std::string> loop{"mul a0,a1,a1", "add a2,a0,a0"};
    EXPECT_EQ(cycles_per_pass(core, m1, loop), 4.5);
    core.pipeline.reorder_window = 32;
    EXPECT_EQ(cycles_per_pass(core, m1, loop), 1);
}

TEST(Scoreboard, GivesNoPriceForAClassThatTheCoreLacks) {
    MeasuredCore core = plain_core();
    core.vector.at(static_cast<int>(VectorClass::compress)).reset();
    EXPECT_FALSE(Scoreboard(core).run(decode("vcompress.vm v8,v16,v0")));
}

TEST(MemoryCost, IsTheTransferOrTheComputingWithPartOfIt) {
    const MeasuredCore core = plain_core();
    EXPECT_EQ(memory_cost(core, {.read = 500, .written = 500}, {}, 70).cycles, 70);
    const Footprint large{.read = 2000, .written = 2000, .updated = 100};
    const MemoryCost light = memory_cost(core, large, {}, 70);
    EXPECT_EQ(light.level, "DRAM");
    EXPECT_EQ(light.cycles, 1600);
    EXPECT_EQ(light.nanoseconds, 800);
    EXPECT_EQ(light.note, "");
    EXPECT_EQ(memory_cost(core, large, {}, 5000).cycles, 5400);
}

}  // namespace
}  // namespace benchrvv

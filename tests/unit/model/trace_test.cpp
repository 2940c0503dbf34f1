#include "driver/model/trace.hpp"

#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "driver/model/lines.hpp"
#include "driver/model/log_parser.hpp"
#include "driver/model/log_text.hpp"
#include "opcodes.hpp"

namespace benchrvv {
namespace {

/// Writes a log as QEMU does. Version 7.2 pads addresses to 16 digits, and 10 to 8.
struct Log {
    int digits = 16;
    std::string text;

    Log& translate(std::uint64_t address, const Opcodes& opcodes) {
        text += "----------------\nIN: kernel\n";
        for (const Opcode opcode : opcodes) {
            text += fmt::format("0x{:0{}x}:  {:0{}x}    name  a0,-24  # 0x30280\n", address, digits,
                                opcode, 2 * length_of(opcode));
            address += length_of(opcode);
        }
        text += "\n";
        return *this;
    }

    Log& run(std::uint64_t host, std::uint64_t address, int thread = 0) {
        text += fmt::format("Trace {}: {:#x} [{:0{}x}/{:016x}/00207600/00000200] kernel\n", thread,
                            host, 0, digits, address);
        return *this;
    }

    Log& begin() { return translate(0x10, {load, begin_marker}).run(0xa0, 0x10); }
    Log& end() { return translate(0x20, {end_marker, store}).run(0xb0, 0x20).run(0xb0, 0x20); }

    [[nodiscard]] CallTrace call(std::size_t bytes_at_a_time = 4096) const {
        CallTrace last{.instructions = -1};
        LogParser parser([&](CallTrace call) { last = std::move(call); });
        Lines lines;
        for (std::size_t start = 0; start < text.size(); start += bytes_at_a_time) {
            lines.feed(std::string_view(text).substr(start, bytes_at_a_time),
                       [&](std::string_view line) { parser.read_line(line); });
        }
        return last;
    }

    [[nodiscard]] Opcodes stream(std::size_t bytes_at_a_time = 4096) const {
        const CallTrace trace = call(bytes_at_a_time);
        return trace.opcodes_of(trace.start.body);
    }
};

TEST(LogParser, KeepsWhatRanBetweenTheMarkersHoweverTheLogArrives) {
    for (const int digits : {8, 16}) {
        Log log{digits};
        log.translate(0x100, {store, begin_marker, add}).run(1, 0x100);
        log.translate(0x200, {load, branch}).run(2, 0x200).run(2, 0x200);
        log.translate(0x300, {add, end_marker, store}).run(3, 0x300).run(2, 0x200);
        for (const std::size_t bytes : {1, 7, 4096}) {
            EXPECT_EQ(log.stream(bytes), (Opcodes{add, load, branch, load, branch, add}));
            EXPECT_EQ(log.call(bytes).instructions, 6);
        }
    }
}

TEST(LogParser, RefusesWhatItDoesNotUnderstand) {
    for (const char* text : {
             "0x100:  b6 95    add a1,a1,a3\n",
             "0x100:  000095b6    add a1,a1,a3\n",
             "0x100:  add a1,a1,a3\n",
             "0x100:  95b6\n0x104:  95b6\n",
             "0x100: unable to read memory\n",
             "0x100:  95b6\n\nTrace 0: 0x1 [0/200/0/0]\n",
             "0x100:  95b6\n\nTrace 0x1 [0: 100]\n",
         }) {
        EXPECT_THROW((void)(Log{.text = text}.call()), UnreadableLog) << text;
    }
}

TEST(LogParser, LeadsInWithAVectorTypeThatWasSetBeforeTheCall) {
    constexpr Opcode set_type = 0x0d2576d7;
    Log log;
    log.translate(0x100, {set_type}).run(1, 0x100).begin().translate(0x200, {load}).run(2, 0x200);
    const CallTrace call = log.end().call();
    EXPECT_EQ(call.opcodes_of(call.start.lead_in), Opcodes{set_type});
    EXPECT_EQ(call.instructions, 1);
}

TEST(LogParser, KnowsNoCallUntilOneEnds) {
    EXPECT_EQ(Log().begin().translate(0x100, {add}).run(1, 0x100).call().instructions, -1);
}

TEST(LogParser, KeepsTheLastCall) {
    Log log;
    log.begin().translate(0x100, {add}).run(1, 0x100).run(1, 0x100).end();
    EXPECT_EQ(log.begin().run(1, 0x100).end().stream(), Opcodes{add});
}

TEST(LogParser, FollowsCodeThatIsGeneratedAgain) {
    Log log;
    log.begin().translate(0x100, {add}).run(1, 0x100);
    log.translate(0x100, {load}).run(2, 0x100).run(1, 0x100);
    // QEMU has flushed its cache, and uses a host address again.
    log.translate(0x200, {store}).run(1, 0x200).run(1, 0x200);
    EXPECT_EQ(log.end().stream(), (Opcodes{add, load, add, store, store}));
}

TEST(LogParser, LeavesOutOtherThreadsAndBlocksThatDidNotRun) {
    Log log;
    log.begin().translate(0x100, {add}).translate(0x200, {load});
    log.run(2, 0x200, 1).run(1, 0x100).run(2, 0x200, 1).run(1, 0x100);
    log.text += "Stopped execution of TB chain before 0x1 [0000000000000100] kernel\n";
    EXPECT_EQ(log.run(2, 0x200).end().stream(), (Opcodes{add, load}));
}

TEST(LogParser, CountsWhatOtherThreadsRanDuringTheCall) {
    Log log;
    log.translate(0x100, {add, branch}).run(1, 0x100, 1).run(1, 0x100, 1).begin();
    log.translate(0x200, {load}).run(2, 0x200).run(1, 0x100, 1).run(1, 0x100, 1);
    EXPECT_EQ(log.end().call().other_threads, 4);
}

TEST(LogParser, WeighsEachPassOfALongCallByItsLength) {
    Log log;
    log.begin().translate(0x1000, Opcodes(500, add)).translate(0x2000, Opcodes(500, load));
    for (int pass = 0; pass < 4000; ++pass) log.run(1, 0x1000);
    for (int pass = 0; pass < 12; ++pass) log.run(2, 0x2000);
    const CallTrace call = log.end().call();
    EXPECT_EQ(call.instructions, 2'006'000);
    EXPECT_EQ(call.opcodes_of(call.start.body).size(), 150'000U);
    std::map<Opcode, double> sampled;
    for (const Window& sample : call.samples) {
        for (const Opcode opcode : call.opcodes_of(sample.body)) sampled[opcode] += sample.weight;
    }
    EXPECT_NEAR(sampled[add], 1'850'000, 1);
    EXPECT_NEAR(sampled[load], 6'000, 1);
}

TEST(HottestLoop, JoinsTheBlocksOfALoopAndCountsItsFirstPass) {
    Log log;
    log.begin().translate(0x0fc, {store, add}).run(1, 0x0fc);
    log.translate(0x102, {load, branch}).run(2, 0x102).translate(0x100, {add});
    for (int pass = 0; pass < 2; ++pass) log.run(3, 0x100).run(2, 0x102);
    const CallTrace call = log.end().call();
    const Loop loop = hottest_loop(call).value_or(Loop{});
    EXPECT_EQ(call.opcodes_of(loop.path), (Opcodes{add, load, branch}));
    EXPECT_DOUBLE_EQ(loop.share, 0.9);
}

TEST(HottestLoop, IsAbsentFromStraightCode) {
    EXPECT_FALSE(hottest_loop(Log().begin().translate(0x100, {add}).run(1, 0x100).end().call()));
}

}  // namespace
}  // namespace benchrvv

#include "driver/process/assembly.hpp"

#include <random>
#include <sstream>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "driver/model/lacking.hpp"
#include "driver/model/llvm.hpp"
#include "driver/process/command.hpp"
#include "opcodes.hpp"

namespace benchrvv {
namespace {

TEST(Assembly, SaysWhatTheOpcodeSays) {
    EXPECT_EQ(assembly_of(0x96883457).text, "vsll.vi v8, v8, 16");
    EXPECT_EQ(assembly_of(0x02883457).text, "vadd.vi v8, v8, -16");
    EXPECT_EQ(assembly_of(0x4ab50407).text, "vlsseg3e8.v v8, (a0), a1");
    EXPECT_EQ(assembly_of(0xfaa11d27).text, "fsh fa0, -70(sp)");
    EXPECT_EQ(assembly_of(0xfd7d).text, "bnez a0, -2");
    EXPECT_EQ(assembly_of(0x0000000b).text, ".insn 0xb");
}

/// What llvm-mc prints for each of the lines; nothing for one that it refuses.
std::vector<std::string> through_llvm(std::vector<std::string> command,
                                      const std::vector<std::string>& lines,
                                      const std::string& separator) {
    command.insert(command.begin(), {"llvm-mc-22", "-triple=riscv64"});
    std::string input;
    for (const std::string& line : lines) input += fmt::format("{}\n{}\n", line, separator);
    std::istringstream output(output_of(command, input));
    std::vector<std::string> answers(1);
    for (std::string line; std::getline(output, line);) {
        if (line.find("zero, zero, 1442") == std::string::npos) {
            answers.back() += line;
        } else {
            answers.emplace_back();
        }
    }
    answers.pop_back();
    return answers;
}

/// A sample of the compressed opcodes, and of the others with each value of their selecting fields.
Opcodes many_opcodes() {
    Opcodes opcodes;
    for (Opcode opcode = 1; opcode <= 0xffff; opcode += 5) {
        if (length_of(opcode) == 2) opcodes.push_back(opcode);
    }
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    for (const Opcode major : {0x03, 0x07, 0x0f, 0x13, 0x17, 0x1b, 0x23, 0x27, 0x2f, 0x33, 0x37,
                               0x3b, 0x43, 0x47, 0x4b, 0x4f, 0x53, 0x57, 0x63, 0x67, 0x6f, 0x77}) {
        for (Opcode functions = 0; functions < 1024; ++functions) {
            const Opcode fixed = (functions >> 3) << 25 | (functions & 7) << 12 | major;
            opcodes.push_back(fixed | (random() & 0x01ff8f80));
            // Small numbers in `rs2` select among the instructions with one source.
            opcodes.push_back(fixed | (random() & 0x00300000) | 0x00080400);
        }
    }
    for (const Opcode unary : {0x42002457, 0x4a002457, 0x4a001457, 0x4e001457, 0x52002457}) {
        for (Opcode selector = 0; selector < 32; ++selector)
            opcodes.push_back(unary | selector << 15);
    }
    return opcodes;
}

TEST(Assembly, MeansWhatLlvmsDisassemblyMeans) {
    if (!Llvm::find()) GTEST_SKIP() << "needs llvm-22";
    const std::string features =
        "-mattr=+m,+a,+d,+v,+zabha,+zacas,+zba,+zbb,+zbc,+zbs,+zk,+zks,+zfa,+zfbfmin,+zfh,+zicbom,"
        "+zicboz,+zicond,+zvbb,+zvbc,+zvfbfwma,+zvkng,+zvksg";
    const Opcodes opcodes = many_opcodes();
    std::vector<std::string> bytes;
    std::vector<std::string> ours;
    for (const Opcode opcode : opcodes) {
        bytes.emplace_back("[");
        for (int byte = 0; byte < length_of(opcode); ++byte) {
            bytes.back() += fmt::format(" {:#x}", opcode >> 8 * byte & 0xff);
        }
        bytes.back() += "]";
        const Assembly assembly = assembly_of(opcode);
        ours.push_back(assembly.is_known() ? assembly.text : "");
    }
    const auto theirs =
        through_llvm({"--disassemble", features + ",+c"}, bytes, "[0x13 0x20 0x20 0x5a]");
    const auto assembled = [&](const std::vector<std::string>& lines) {
        return through_llvm({"--show-encoding", features}, lines, "slti zero, zero, 1442");
    };
    const auto expected = assembled(theirs);
    const auto actual = assembled(ours);
    ASSERT_EQ(expected.size(), opcodes.size());
    ASSERT_EQ(actual.size(), opcodes.size());
    int compared = 0;
    for (std::size_t index = 0; index < opcodes.size(); ++index) {
        if (expected[index].empty()) continue;
        ++compared;
        EXPECT_EQ(actual[index], expected[index]) << std::hex << opcodes[index];
    }
    EXPECT_GT(compared, 25'000);
}

std::string lacked(const Opcodes& opcodes, const Extensions& extensions) {
    constexpr Opcode set_e16 = 0xcc81f057;
    const CallTrace trace{
        .pieces = {{.code = {.opcodes = {set_e16}}},
                   {.code = {.opcodes = opcodes}, .executions = 1, .type_setter = 0}}};
    return words_for(lacking_in(trace, extensions));
}

TEST(Lacking, NamesEachExtensionThatTheCoreDoesNotHave) {
    constexpr Opcode vandn = 0x06880457;
    constexpr Opcode vfadd = 0x0287d457;
    constexpr Opcode zero_if = 0x0ec5d5b3;
    constexpr Opcode custom = 0x0000000b;
    EXPECT_EQ(lacked({add, vandn, zero_if}, {}), "zicond (czero.eqz) and zvbb or zvkb (vandn.vv)");
    EXPECT_EQ(lacked({add, vandn, zero_if}, {"zvkb", "zicond"}), "");
    EXPECT_EQ(lacked({vfadd}, {"zvfhmin"}), "zvfh (vfadd.vf)");
    EXPECT_EQ(lacked({vfadd}, {"zvfh"}), "");
    EXPECT_EQ(lacked({custom}, {"zba", "zvfh"}), "an unknown extension (.insn 0xb)");
    EXPECT_EQ(lacked({custom}, {"xtheadba"}), "");
}

}  // namespace
}  // namespace benchrvv

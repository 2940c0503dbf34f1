#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "driver/process/forms.hpp"

namespace benchrvv {
namespace {

constexpr std::string_view two_integers = "rd, rs1";
constexpr std::string_view three_integers = "rd, rs1, rs2";

// clang-format off
void add_integer_forms(Forms& forms) {
    forms.add("", "", {{"nop", 0x13}, {"ret", 0x8067}, {"ecall", 0x73}, {"ebreak", 0x100073},
        {"fence.i", 0x100f}, {"fence.tso", 0x8330000f}, {"unimp", 0xc0001073}});
    forms.add("", "rd, imm", {{"li", 0x13}});
    forms.add("", two_integers, {{"mv", 0x13}, {"sext.w", 0x1b}, {"not", 0xfff04013}});
    forms.add("", "jump", {{"j", 0x6f}});
    forms.add("", "rs1", {{"jr", 0x67}});
    forms.add("", "rs1, branch", {{"beqz", 0x63}, {"bnez", 0x1063}});
    forms.add("", "rd, csr", {{"csrr", 0x2073}});

    forms.add("", "rd, upper", {{"lui", 0x37}, {"auipc", 0x17}});
    forms.add("", "rd, jump", {{"jal", 0x6f}});
    forms.add("", "rs1, rs2, branch", {{"beq", 0x63}, {"bne", 0x1063}, {"blt", 0x4063},
        {"bge", 0x5063}, {"bltu", 0x6063}, {"bgeu", 0x7063}});
    forms.add("", "rd, imm(rs1)", {{"jalr", 0x67}, {"lb", 0x3}, {"lh", 0x1003}, {"lw", 0x2003},
        {"ld", 0x3003}, {"lbu", 0x4003}, {"lhu", 0x5003}, {"lwu", 0x6003}});
    forms.add("", "rs2, store(rs1)",
        {{"sb", 0x23}, {"sh", 0x1023}, {"sw", 0x2023}, {"sd", 0x3023}});
    forms.add("", "rd, rs1, imm", {{"addi", 0x13}, {"slti", 0x2013}, {"sltiu", 0x3013},
        {"xori", 0x4013}, {"ori", 0x6013}, {"andi", 0x7013}, {"addiw", 0x1b}});
    forms.add("", "rd, rs1, shift6", {{"slli", 0x1013}, {"srli", 0x5013}, {"srai", 0x40005013}});
    forms.add("", "rd, rs1, shift5", {{"slliw", 0x101b}, {"srliw", 0x501b}, {"sraiw", 0x4000501b}});
    forms.add("", three_integers, {{"add", 0x33}, {"sub", 0x40000033}, {"sll", 0x1033},
        {"slt", 0x2033}, {"sltu", 0x3033}, {"xor", 0x4033}, {"srl", 0x5033}, {"sra", 0x40005033},
        {"or", 0x6033}, {"and", 0x7033}, {"addw", 0x3b}, {"subw", 0x4000003b}, {"sllw", 0x103b},
        {"srlw", 0x503b}, {"sraw", 0x4000503b}, {"mul", 0x2000033}, {"mulh", 0x2001033},
        {"mulhsu", 0x2002033}, {"mulhu", 0x2003033}, {"div", 0x2004033}, {"divu", 0x2005033},
        {"rem", 0x2006033}, {"remu", 0x2007033}, {"mulw", 0x200003b}, {"divw", 0x200403b},
        {"divuw", 0x200503b}, {"remw", 0x200603b}, {"remuw", 0x200703b}});
    forms.add("", "before, after", {{"fence", 0xf}});
    forms.add("", "rd, csr, rs1", {{"csrrw", 0x1073}, {"csrrs", 0x2073}, {"csrrc", 0x3073}});
    forms.add("", "rd, csr, uimm5", {{"csrrwi", 0x5073}, {"csrrsi", 0x6073}, {"csrrci", 0x7073}});

    forms.add("zicond", three_integers, {{"czero.eqz", 0xe005033}, {"czero.nez", 0xe007033}});
    forms.add("zicbom", "(rs1)",
        {{"cbo.inval", 0x200f}, {"cbo.clean", 0x10200f}, {"cbo.flush", 0x20200f}});
    forms.add("zicboz", "(rs1)", {{"cbo.zero", 0x40200f}});
    forms.add("zawrs", "", {{"wrs.nto", 0xd00073}, {"wrs.sto", 0x1d00073}});
    for (Opcode number = 0; number < 32; ++number) {
        const Opcode bits = (number >> 4) << 30 | (number >> 2 & 3) << 26 | (number & 3) << 20;
        forms.add("zimop", two_integers, {{fmt::format("mop.r.{}", number), 0x81c04073 | bits}});
    }
    for (Opcode number = 0; number < 8; ++number) {
        const Opcode bits = (number >> 2) << 30 | (number & 3) << 26;
        forms.add("zimop", three_integers, {{fmt::format("mop.rr.{}", number), 0x82004073 | bits}});
        forms.add("zcmop", "", {{fmt::format("c.mop.{}", 2 * number + 1), 0x6081 | number << 8}});
    }
}

void add_bit_forms(Forms& forms) {
    forms.add("zba", three_integers, {{"add.uw", 0x800003b}, {"sh1add", 0x20002033},
        {"sh2add", 0x20004033}, {"sh3add", 0x20006033}, {"sh1add.uw", 0x2000203b},
        {"sh2add.uw", 0x2000403b}, {"sh3add.uw", 0x2000603b}});
    forms.add("zba", "rd, rs1, shift6", {{"slli.uw", 0x800101b}});
    forms.add("zbb", two_integers, {{"clz", 0x60001013}, {"ctz", 0x60101013}, {"cpop", 0x60201013},
        {"sext.b", 0x60401013}, {"sext.h", 0x60501013}, {"clzw", 0x6000101b}, {"ctzw", 0x6010101b},
        {"cpopw", 0x6020101b}, {"orc.b", 0x28705013}});
    forms.add("zbb", three_integers,
        {{"min", 0xa004033}, {"minu", 0xa005033}, {"max", 0xa006033}, {"maxu", 0xa007033}});
    forms.add("zbb zbkb", two_integers, {{"rev8", 0x6b805013}, {"zext.h", 0x800403b}});
    forms.add("zbb zbkb", three_integers, {{"andn", 0x40007033}, {"orn", 0x40006033},
        {"xnor", 0x40004033}, {"rol", 0x60001033}, {"ror", 0x60005033}, {"rolw", 0x6000103b},
        {"rorw", 0x6000503b}});
    forms.add("zbb zbkb", "rd, rs1, shift6", {{"rori", 0x60005013}});
    forms.add("zbb zbkb", "rd, rs1, shift5", {{"roriw", 0x6000501b}});
    forms.add("zbs", three_integers,
        {{"bclr", 0x48001033}, {"bext", 0x48005033}, {"binv", 0x68001033}, {"bset", 0x28001033}});
    forms.add("zbs", "rd, rs1, shift6", {{"bclri", 0x48001013}, {"bexti", 0x48005013},
        {"binvi", 0x68001013}, {"bseti", 0x28001013}});
    forms.add("zbc zbkc", three_integers, {{"clmul", 0xa001033}, {"clmulh", 0xa003033}});
    forms.add("zbc", three_integers, {{"clmulr", 0xa002033}});
    forms.add("zbkb", two_integers, {{"brev8", 0x68705013}});
    forms.add("zbkb", three_integers,
        {{"pack", 0x8004033}, {"packh", 0x8007033}, {"packw", 0x800403b}});
    forms.add("zbkx", three_integers, {{"xperm4", 0x28002033}, {"xperm8", 0x28004033}});
}

void add_cipher_forms(Forms& forms) {
    forms.add("zknd", three_integers, {{"aes64ds", 0x3a000033}, {"aes64dsm", 0x3e000033}});
    forms.add("zknd", two_integers, {{"aes64im", 0x30001013}});
    forms.add("zkne", three_integers, {{"aes64es", 0x32000033}, {"aes64esm", 0x36000033}});
    forms.add("zknd zkne", "rd, rs1, round", {{"aes64ks1i", 0x31001013}});
    forms.add("zknd zkne", three_integers, {{"aes64ks2", 0x7e000033}});
    forms.add("zknh", two_integers, {{"sha256sum0", 0x10001013}, {"sha256sum1", 0x10101013},
        {"sha256sig0", 0x10201013}, {"sha256sig1", 0x10301013}, {"sha512sum0", 0x10401013},
        {"sha512sum1", 0x10501013}, {"sha512sig0", 0x10601013}, {"sha512sig1", 0x10701013}});
    forms.add("zksed", "rd, rs1, rs2, byte", {{"sm4ed", 0x30000033}, {"sm4ks", 0x34000033}});
    forms.add("zksh", two_integers, {{"sm3p0", 0x10801013}, {"sm3p1", 0x10901013}});
}

void add_atomic_forms(Forms& forms) {
    constexpr auto operations = std::to_array<Encoding>({{"amoadd", 0}, {"amoswap", 1},
        {"amoxor", 4}, {"amoor", 8}, {"amoand", 12}, {"amomin", 16}, {"amomax", 20},
        {"amominu", 24}, {"amomaxu", 28}});
    constexpr auto widths =
        std::to_array<Encoding>({{"b", 0}, {"h", 1}, {"w", 2}, {"d", 3}, {"q", 4}});
    constexpr auto orders = std::to_array<Encoding>({{"", 0}, {".rl", 1}, {".aq", 2}, {".aqrl", 3}});
    for (const Encoding& width : widths) {
        for (const Encoding& order : orders) {
            const auto add = [&](std::string_view extensions, const Encoding& operation) {
                forms.add(extensions, operation.mnemonic == "lr" ? "rd, (rs1)" : "rd, rs2, (rs1)",
                    {{fmt::format("{}.{}{}", operation.mnemonic, width.mnemonic, order.mnemonic),
                      operation.bits << 27 | order.bits << 25 | width.bits << 12 | 0x2f}});
            };
            const bool is_narrow = width.bits < 2;
            add("zacas", {"amocas", 5});
            if (width.mnemonic == "q") continue;
            for (const Encoding& operation : operations) add(is_narrow ? "zabha" : "", operation);
            if (is_narrow) continue;
            add("", {"lr", 2});
            add("", {"sc", 3});
        }
    }
}

/// A mnemonic has the precision's letter in the place of its `?`.
void add_float_forms(Forms& forms, char letter, Opcode format, std::string_view arithmetic) {
    const auto add = [&](std::string_view extensions, std::string_view operands,
                         std::initializer_list<Encoding> encodings) {
        for (const auto& [pattern, bits] : encodings) {
            std::string mnemonic(pattern);
            std::ranges::replace(mnemonic, '?', letter);
            forms.add(extensions, operands, {{mnemonic, bits | format << 25}});
        }
    };
    add(arithmetic, "fd, fs1, fs2, fs3, rounding",
        {{"fmadd.?", 0x43}, {"fmsub.?", 0x47}, {"fnmsub.?", 0x4b}, {"fnmadd.?", 0x4f}});
    add(arithmetic, "fd, fs1, fs2, rounding", {{"fadd.?", 0x53}, {"fsub.?", 0x8000053},
        {"fmul.?", 0x10000053}, {"fdiv.?", 0x18000053}});
    add(arithmetic, "fd, fs1, rounding", {{"fsqrt.?", 0x58000053}});
    add(arithmetic, "fd, fs1, fs2", {{"fsgnj.?", 0x20000053}, {"fsgnjn.?", 0x20001053},
        {"fsgnjx.?", 0x20002053}, {"fmin.?", 0x28000053}, {"fmax.?", 0x28001053}});
    add(arithmetic, "rd, fs1, fs2",
        {{"fle.?", 0xa0000053}, {"flt.?", 0xa0001053}, {"feq.?", 0xa0002053}});
    add(arithmetic, "rd, fs1", {{"fclass.?", 0xe0001053}});
    add(arithmetic, "rd, fs1, rounding", {{"fcvt.w.?", 0xc0000053}, {"fcvt.wu.?", 0xc0100053},
        {"fcvt.l.?", 0xc0200053}, {"fcvt.lu.?", 0xc0300053}});
    add(arithmetic, letter == 'd' ? "fd, rs1, exact" : "fd, rs1, rounding",
        {{"fcvt.?.w", 0xd0000053}, {"fcvt.?.wu", 0xd0100053}});
    add(arithmetic, "fd, rs1, rounding", {{"fcvt.?.l", 0xd0200053}, {"fcvt.?.lu", 0xd0300053}});
    add("zfa", "fd, constant", {{"fli.?", 0xf0100053}});
    add("zfa", "fd, fs1, fs2", {{"fminm.?", 0x28002053}, {"fmaxm.?", 0x28003053}});
    add("zfa", "fd, fs1, rounding", {{"fround.?", 0x40400053}, {"froundnx.?", 0x40500053}});
    add("zfa", "rd, fs1, fs2", {{"fleq.?", 0xa0004053}, {"fltq.?", 0xa0005053}});
}

void add_float_moves(Forms& forms) {
    constexpr std::string_view any_half = "zfhmin zfbfmin";
    forms.add("", "fd, imm(rs1)", {{"flw", 0x2007}, {"fld", 0x3007}});
    forms.add("", "fs2, store(rs1)", {{"fsw", 0x2027}, {"fsd", 0x3027}});
    forms.add("", "rd, fs1", {{"fmv.x.w", 0xe0000053}, {"fmv.x.d", 0xe2000053}});
    forms.add("", "fd, rs1", {{"fmv.w.x", 0xf0000053}, {"fmv.d.x", 0xf2000053}});
    forms.add("", "fd, fs1, rounding", {{"fcvt.s.d", 0x40100053}});
    forms.add("", "fd, fs1, exact", {{"fcvt.d.s", 0x42000053}});
    forms.add(any_half, "fd, imm(rs1)", {{"flh", 0x1007}});
    forms.add(any_half, "fs2, store(rs1)", {{"fsh", 0x1027}});
    forms.add(any_half, "rd, fs1", {{"fmv.x.h", 0xe4000053}});
    forms.add(any_half, "fd, rs1", {{"fmv.h.x", 0xf4000053}});
    forms.add("zfhmin", "fd, fs1, exact", {{"fcvt.s.h", 0x40200053}, {"fcvt.d.h", 0x42200053}});
    forms.add("zfhmin", "fd, fs1, rounding", {{"fcvt.h.s", 0x44000053}, {"fcvt.h.d", 0x44100053}});
    forms.add("zfbfmin", "fd, fs1, exact", {{"fcvt.s.bf16", 0x40600053}});
    forms.add("zfbfmin", "fd, fs1, rounding", {{"fcvt.bf16.s", 0x44800053}});
    forms.add("zfa", "rd, fs1, rounding", {{"fcvtmod.w.d", 0xc2800053}});
}

/// Those of rv64gc are written as the instructions that they stand for.
void add_compressed_forms(Forms& forms) {
    forms.add("", "", {{"unimp", 0x0}, {"nop", 0x1}, {"ret", 0x8082}, {"ebreak", 0x9002}});
    forms.add("", "c_low, sp, c_frame", {{"addi", 0x0}});
    forms.add("", "c_float_low, c_double(c_high)", {{"fld", 0x2000}, {"fsd", 0xa000}});
    forms.add("", "c_low, c_word(c_high)", {{"lw", 0x4000}, {"sw", 0xc000}});
    forms.add("", "c_low, c_double(c_high)", {{"ld", 0x6000}, {"sd", 0xe000}});
    forms.add("", "rd, rd, c_imm", {{"addi", 0x1}, {"addiw", 0x2001}});
    forms.add("", "rd, c_imm", {{"li", 0x4001}});
    forms.add("", "sp, sp, c_stack", {{"addi", 0x6101}});
    forms.add("", "rd, c_upper", {{"lui", 0x6001}});
    forms.add("", "c_high, c_high, c_shift", {{"srli", 0x8001}, {"srai", 0x8401}});
    forms.add("", "c_high, c_high, c_imm", {{"andi", 0x8801}});
    forms.add("", "c_high, c_high, c_low", {{"sub", 0x8c01}, {"xor", 0x8c21}, {"or", 0x8c41},
        {"and", 0x8c61}, {"subw", 0x9c01}, {"addw", 0x9c21}});
    forms.add("", "c_jump", {{"j", 0xa001}});
    forms.add("", "c_high, c_branch", {{"beqz", 0xc001}, {"bnez", 0xe001}});
    forms.add("", "rd, rd, c_shift", {{"slli", 0x2}});
    forms.add("", "fd, c_pop_double(sp)", {{"fld", 0x2002}});
    forms.add("", "rd, c_pop_word(sp)", {{"lw", 0x4002}});
    forms.add("", "rd, c_pop_double(sp)", {{"ld", 0x6002}});
    forms.add("", "rd", {{"jr", 0x8002}});
    forms.add("", "rd, c_rs2", {{"mv", 0x8002}});
    forms.add("", "ra, 0(rd)", {{"jalr", 0x9002}});
    forms.add("", "rd, rd, c_rs2", {{"add", 0x9002}});
    forms.add("", "c_fs2, c_push_double(sp)", {{"fsd", 0xa002}});
    forms.add("", "c_rs2, c_push_word(sp)", {{"sw", 0xc002}});
    forms.add("", "c_rs2, c_push_double(sp)", {{"sd", 0xe002}});

    forms.add("zcb", "c_low, c_byte(c_high)", {{"c.lbu", 0x8000}, {"c.sb", 0x8800}});
    forms.add("zcb", "c_low, c_half(c_high)",
        {{"c.lhu", 0x8400}, {"c.lh", 0x8440}, {"c.sh", 0x8c00}});
    forms.add("zcb", "c_high", {{"c.zext.b", 0x9c61}, {"c.sext.b", 0x9c65}, {"c.zext.h", 0x9c69},
        {"c.sext.h", 0x9c6d}, {"c.zext.w", 0x9c71}, {"c.not", 0x9c75}});
    forms.add("zcb", "c_high, c_low", {{"c.mul", 0x9c41}});
}
// clang-format on

}  // namespace

void add_scalar_forms(Forms& forms) {
    add_integer_forms(forms);
    add_compressed_forms(forms);
    add_float_forms(forms, 's', 0, "");
    add_float_forms(forms, 'd', 1, "");
    add_float_forms(forms, 'h', 2, "zfh");
    add_float_moves(forms);
    add_bit_forms(forms);
    add_cipher_forms(forms);
    add_atomic_forms(forms);
}

}  // namespace benchrvv

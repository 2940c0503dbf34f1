#include <bit>
#include <utility>

#include <fmt/format.h>

#include "driver/process/forms.hpp"

namespace benchrvv {
namespace {

// The major opcode with `funct3`, which tells the kind of the last source. The names are those of
// the specification.
constexpr Opcode opivv = 0x0057;
constexpr Opcode opfvv = 0x1057;
constexpr Opcode opmvv = 0x2057;
constexpr Opcode opivi = 0x3057;
constexpr Opcode opivx = 0x4057;
constexpr Opcode opfvf = 0x5057;
constexpr Opcode opmvx = 0x6057;
constexpr Opcode cipher = 0x2077;

constexpr Opcode unmasked = 1U << 25;

/// One way to give an operation its operands, such as `.vx`.
struct Variant {
    std::string_view suffix;
    Opcode bits = 0;
    std::string_view operands;
};

/// Adds every variant of every operation. An operation's bits are its `funct6`.
void add_variants(Forms& forms, std::string_view extensions,
                  std::initializer_list<Variant> variants,
                  std::initializer_list<Encoding> operations) {
    for (const auto& [name, function] : operations) {
        for (const auto& [suffix, bits, operands] : variants) {
            forms.all.push_back(
                {std::string(name).append(suffix), function << 26 | bits, operands, extensions});
        }
    }
}

/// Operations with one source share a `funct6`. Their bits are what they have in the `vs1` field.
void add_unary(Forms& forms, std::string_view extensions, std::string_view operands, Opcode kind,
               Opcode function, std::initializer_list<Encoding> operations) {
    for (const auto& [name, selector] : operations) {
        forms.add(extensions, operands, {{name, function << 26 | selector << 15 | kind}});
    }
}

constexpr std::string_view one_vector = "vd, vs2, vm";
constexpr std::string_view with_vector = "vd, vs2, vs1, vm";
constexpr std::string_view with_integer = "vd, vs2, rs1, vm";
constexpr std::string_view with_float = "vd, vs2, fs1, vm";
constexpr std::string_view with_unsigned = "vd, vs2, uimm5, vm";
// A multiply-add names its sources in the other order.
constexpr std::string_view times_vector = "vd, vs1, vs2, vm";

// clang-format off
void add_integer_vectors(Forms& forms) {
    constexpr Variant vv{".vv", opivv, with_vector};
    constexpr Variant vx{".vx", opivx, with_integer};
    constexpr Variant vi{".vi", opivi, "vd, vs2, imm5, vm"};
    constexpr Variant vi_unsigned{".vi", opivi, with_unsigned};
    add_variants(forms, "", {vv, vx, vi}, {{"vadd", 0}, {"vand", 9}, {"vor", 10}, {"vxor", 11},
        {"vmseq", 24}, {"vmsne", 25}, {"vmsleu", 28}, {"vmsle", 29}, {"vsaddu", 32}, {"vsadd", 33}});
    add_variants(forms, "", {vv, vx}, {{"vsub", 2}, {"vminu", 4}, {"vmin", 5}, {"vmaxu", 6},
        {"vmax", 7}, {"vmsltu", 26}, {"vmslt", 27}, {"vssubu", 34}, {"vssub", 35}, {"vsmul", 39}});
    add_variants(forms, "", {vx, vi}, {{"vrsub", 3}, {"vmsgtu", 30}, {"vmsgt", 31}});
    add_variants(forms, "", {vv, vx, vi_unsigned}, {{"vrgather", 12}, {"vsll", 37}, {"vsrl", 40},
        {"vsra", 41}, {"vssrl", 42}, {"vssra", 43}});
    add_variants(forms, "", {vx, vi_unsigned}, {{"vslideup", 14}, {"vslidedown", 15}});
    add_variants(forms, "", {vv}, {{"vrgatherei16", 14}});
    add_variants(forms, "",
        {{".wv", opivv, with_vector}, {".wx", opivx, with_integer}, {".wi", opivi, with_unsigned}},
        {{"vnsrl", 44}, {"vnsra", 45}, {"vnclipu", 46}, {"vnclip", 47}});
    add_variants(forms, "", {{".vs", opivv, with_vector}}, {{"vwredsumu", 48}, {"vwredsum", 49}});

    constexpr Variant vvm{".vvm", opivv, "vd, vs2, vs1, v0"};
    constexpr Variant vxm{".vxm", opivx, "vd, vs2, rs1, v0"};
    constexpr Variant vim{".vim", opivi, "vd, vs2, imm5, v0"};
    constexpr Variant vv_alone{".vv", opivv | unmasked, "vd, vs2, vs1"};
    constexpr Variant vx_alone{".vx", opivx | unmasked, "vd, vs2, rs1"};
    constexpr Variant vi_alone{".vi", opivi | unmasked, "vd, vs2, imm5"};
    add_variants(forms, "", {vvm, vxm, vim}, {{"vadc", 16}, {"vmadc", 17}, {"vmerge", 23}});
    add_variants(forms, "", {vvm, vxm}, {{"vsbc", 18}, {"vmsbc", 19}});
    add_variants(forms, "", {vv_alone, vx_alone, vi_alone}, {{"vmadc", 17}});
    add_variants(forms, "", {vv_alone, vx_alone}, {{"vmsbc", 19}});
    add_variants(forms, "", {{".v.v", opivv | unmasked, "vd, vs1"},
        {".v.x", opivx | unmasked, "vd, rs1"}, {".v.i", opivi | unmasked, "vd, imm5"}},
        {{"vmv", 23}});
    add_unary(forms, "", "vd, vs2", opivi | unmasked, 39,
        {{"vmv1r.v", 0}, {"vmv2r.v", 1}, {"vmv4r.v", 3}, {"vmv8r.v", 7}});

    add_variants(forms, "zvbb zvkb", {vv, vx}, {{"vandn", 1}, {"vror", 20}, {"vrol", 21}});
    add_variants(forms, "zvbb zvkb", {{".vi", opivi, "vd, vs2, uimm6, vm"}}, {{"vror", 20}});
    add_variants(forms, "zvbb", {vv, vx, vi_unsigned}, {{"vwsll", 53}});
}

void add_multiplying_vectors(Forms& forms) {
    constexpr Variant vv{".vv", opmvv, with_vector};
    constexpr Variant vx{".vx", opmvx, with_integer};
    constexpr Variant vx_first{".vx", opmvx, "vd, rs1, vs2, vm"};
    add_variants(forms, "", {vv, vx}, {{"vaaddu", 8}, {"vaadd", 9}, {"vasubu", 10}, {"vasub", 11},
        {"vdivu", 32}, {"vdiv", 33}, {"vremu", 34}, {"vrem", 35}, {"vmulhu", 36}, {"vmul", 37},
        {"vmulhsu", 38}, {"vmulh", 39}, {"vwaddu", 48}, {"vwadd", 49}, {"vwsubu", 50},
        {"vwsub", 51}, {"vwmulu", 56}, {"vwmulsu", 58}, {"vwmul", 59}});
    add_variants(forms, "", {vx}, {{"vslide1up", 14}, {"vslide1down", 15}});
    add_variants(forms, "", {{".wv", opmvv, with_vector}, {".wx", opmvx, with_integer}},
        {{"vwaddu", 52}, {"vwadd", 53}, {"vwsubu", 54}, {"vwsub", 55}});
    add_variants(forms, "", {{".vv", opmvv, times_vector}, vx_first}, {{"vmadd", 41},
        {"vnmsub", 43}, {"vmacc", 45}, {"vnmsac", 47}, {"vwmaccu", 60}, {"vwmacc", 61},
        {"vwmaccsu", 63}});
    add_variants(forms, "", {vx_first}, {{"vwmaccus", 62}});
    add_variants(forms, "", {{".vs", opmvv, with_vector}}, {{"vredsum", 0}, {"vredand", 1},
        {"vredor", 2}, {"vredxor", 3}, {"vredminu", 4}, {"vredmin", 5}, {"vredmaxu", 6},
        {"vredmax", 7}});
    add_variants(forms, "", {{"", opmvv | unmasked, "vd, vs2, vs1"}}, {{"vcompress.vm", 23},
        {"vmandn.mm", 24}, {"vmand.mm", 25}, {"vmor.mm", 26}, {"vmxor.mm", 27}, {"vmorn.mm", 28},
        {"vmnand.mm", 29}, {"vmnor.mm", 30}, {"vmxnor.mm", 31}});
    add_unary(forms, "", "rd, vs2", opmvv | unmasked, 16, {{"vmv.x.s", 0}});
    add_unary(forms, "", "vd, rs1", opmvx | unmasked, 16, {{"vmv.s.x", 0}});
    add_unary(forms, "", "rd, vs2, vm", opmvv, 16, {{"vcpop.m", 16}, {"vfirst.m", 17}});
    add_unary(forms, "", one_vector, opmvv, 18, {{"vzext.vf8", 2}, {"vsext.vf8", 3},
        {"vzext.vf4", 4}, {"vsext.vf4", 5}, {"vzext.vf2", 6}, {"vsext.vf2", 7}});
    add_unary(forms, "", one_vector, opmvv, 20,
        {{"vmsbf.m", 1}, {"vmsof.m", 2}, {"vmsif.m", 3}, {"viota.m", 16}});
    add_unary(forms, "", "vd, vm", opmvv, 20, {{"vid.v", 17}});

    add_unary(forms, "zvbb zvkb", one_vector, opmvv, 18, {{"vbrev8.v", 8}, {"vrev8.v", 9}});
    add_unary(forms, "zvbb", one_vector, opmvv, 18,
        {{"vbrev.v", 10}, {"vclz.v", 12}, {"vctz.v", 13}, {"vcpop.v", 14}});
    add_variants(forms, "zvbc", {vv, vx}, {{"vclmul", 12}, {"vclmulh", 13}});
}

void add_float_vectors(Forms& forms) {
    constexpr Variant vv{".vv", opfvv, with_vector};
    constexpr Variant vf{".vf", opfvf, with_float};
    constexpr Variant vv_first{".vv", opfvv, times_vector};
    constexpr Variant vf_first{".vf", opfvf, "vd, fs1, vs2, vm"};
    add_variants(forms, "", {vv, vf}, {{"vfadd", 0}, {"vfsub", 2}, {"vfmin", 4}, {"vfmax", 6},
        {"vfsgnj", 8}, {"vfsgnjn", 9}, {"vfsgnjx", 10}, {"vmfeq", 24}, {"vmfle", 25}, {"vmflt", 27},
        {"vmfne", 28}, {"vfdiv", 32}, {"vfmul", 36}, {"vfwadd", 48}, {"vfwsub", 50},
        {"vfwmul", 56}});
    add_variants(forms, "", {vf}, {{"vfslide1up", 14}, {"vfslide1down", 15}, {"vmfgt", 29},
        {"vmfge", 31}, {"vfrdiv", 33}, {"vfrsub", 39}});
    add_variants(forms, "", {{".wv", opfvv, with_vector}, {".wf", opfvf, with_float}},
        {{"vfwadd", 52}, {"vfwsub", 54}});
    add_variants(forms, "", {vv_first, vf_first}, {{"vfmadd", 40}, {"vfnmadd", 41}, {"vfmsub", 42},
        {"vfnmsub", 43}, {"vfmacc", 44}, {"vfnmacc", 45}, {"vfmsac", 46}, {"vfnmsac", 47},
        {"vfwmacc", 60}, {"vfwnmacc", 61}, {"vfwmsac", 62}, {"vfwnmsac", 63}});
    add_variants(forms, "", {{".vs", opfvv, with_vector}}, {{"vfredusum", 1}, {"vfredosum", 3},
        {"vfredmin", 5}, {"vfredmax", 7}, {"vfwredusum", 49}, {"vfwredosum", 51}});
    add_variants(forms, "",
        {{"vfmerge.vfm", opfvf, "vd, vs2, fs1, v0"}, {"vfmv.v.f", opfvf | unmasked, "vd, fs1"}},
        {{"", 23}});
    add_unary(forms, "", "fd, vs2", opfvv | unmasked, 16, {{"vfmv.f.s", 0}});
    add_unary(forms, "", "vd, fs1", opfvf | unmasked, 16, {{"vfmv.s.f", 0}});
    add_unary(forms, "", one_vector, opfvv, 18, {{"vfcvt.xu.f.v", 0}, {"vfcvt.x.f.v", 1},
        {"vfcvt.f.xu.v", 2}, {"vfcvt.f.x.v", 3}, {"vfcvt.rtz.xu.f.v", 6}, {"vfcvt.rtz.x.f.v", 7},
        {"vfwcvt.xu.f.v", 8}, {"vfwcvt.x.f.v", 9}, {"vfwcvt.f.xu.v", 10}, {"vfwcvt.f.x.v", 11},
        {"vfwcvt.f.f.v", 12}, {"vfwcvt.rtz.xu.f.v", 14}, {"vfwcvt.rtz.x.f.v", 15},
        {"vfncvt.xu.f.w", 16}, {"vfncvt.x.f.w", 17}, {"vfncvt.f.xu.w", 18}, {"vfncvt.f.x.w", 19},
        {"vfncvt.f.f.w", 20}, {"vfncvt.rod.f.f.w", 21}, {"vfncvt.rtz.xu.f.w", 22},
        {"vfncvt.rtz.x.f.w", 23}});
    add_unary(forms, "", one_vector, opfvv, 19,
        {{"vfsqrt.v", 0}, {"vfrsqrt7.v", 4}, {"vfrec7.v", 5}, {"vfclass.v", 16}});

    add_unary(forms, "zvfbfmin", one_vector, opfvv, 18,
        {{"vfwcvtbf16.f.f.v", 13}, {"vfncvtbf16.f.f.w", 29}});
    add_variants(forms, "zvfbfwma", {vv_first, vf_first}, {{"vfwmaccbf16", 59}});
}

void add_cipher_vectors(Forms& forms) {
    constexpr Opcode kind = cipher | unmasked;
    constexpr Variant vv{".vv", kind, "vd, vs2, vs1"};
    constexpr Variant vi{".vi", kind, "vd, vs2, uimm5"};
    add_unary(forms, "zvkned", "vd, vs2", kind, 40,
        {{"vaesdm.vv", 0}, {"vaesdf.vv", 1}, {"vaesem.vv", 2}, {"vaesef.vv", 3}});
    add_unary(forms, "zvkned", "vd, vs2", kind, 41,
        {{"vaesdm.vs", 0}, {"vaesdf.vs", 1}, {"vaesem.vs", 2}, {"vaesef.vs", 3}, {"vaesz.vs", 7}});
    add_variants(forms, "zvkned", {vi}, {{"vaeskf1", 34}, {"vaeskf2", 42}});
    add_variants(forms, "zvknha zvknhb", {vv}, {{"vsha2ms", 45}, {"vsha2ch", 46}, {"vsha2cl", 47}});
    add_variants(forms, "zvkg", {vv}, {{"vghsh", 44}});
    add_unary(forms, "zvkg", "vd, vs2", kind, 40, {{"vgmul.vv", 17}});
    add_variants(forms, "zvksed", {vi}, {{"vsm4k", 33}});
    add_unary(forms, "zvksed", "vd, vs2", kind, 40, {{"vsm4r.vv", 16}});
    add_unary(forms, "zvksed", "vd, vs2", kind, 41, {{"vsm4r.vs", 16}});
    add_variants(forms, "zvksh", {vv}, {{"vsm3me", 32}});
    add_variants(forms, "zvksh", {vi}, {{"vsm3c", 43}});
}

/// The loads and stores of one width of element and one number of fields or registers.
void add_accesses(Forms& forms, int width, Opcode width_field, Opcode fields) {
    constexpr Opcode load = 0x07;
    constexpr Opcode store = 0x27;
    const std::string segment = fields == 1 ? "" : fmt::format("seg{}", fields);
    const auto add = [&](std::string_view operands, std::string_view pattern, Opcode bits) {
        forms.add("", operands, {{fmt::format(fmt::runtime(pattern), segment, width, fields),
                                  (fields - 1) << 29 | width_field << 12 | bits}});
    };
    add("vd, (rs1), vm", "vl{}e{}.v", load);
    add("vd, (rs1), vm", "vs{}e{}.v", store);
    add("vd, (rs1), vm", "vl{}e{}ff.v", 16U << 20 | load);
    add("vd, (rs1), rs2, vm", "vls{}e{}.v", 2U << 26 | load);
    add("vd, (rs1), rs2, vm", "vss{}e{}.v", 2U << 26 | store);
    add("vd, (rs1), vs2, vm", "vlux{}ei{}.v", 1U << 26 | load);
    add("vd, (rs1), vs2, vm", "vsux{}ei{}.v", 1U << 26 | store);
    add("vd, (rs1), vs2, vm", "vlox{}ei{}.v", 3U << 26 | load);
    add("vd, (rs1), vs2, vm", "vsox{}ei{}.v", 3U << 26 | store);
    if (!std::has_single_bit(fields)) return;
    add("vd, (rs1)", "vl{2}re{1}.v", unmasked | 8U << 20 | load);
    if (width == 8) add("vd, (rs1)", "vs{2}r.v", unmasked | 8U << 20 | store);
}
// clang-format on

}  // namespace

void add_vector_forms(Forms& forms) {
    forms.add("", "rd, rs1, type", {{"vsetvli", 0x7057}});
    forms.add("", "rd, uimm5, short_type", {{"vsetivli", 0xc0007057}});
    forms.add("", "rd, rs1, rs2", {{"vsetvl", 0x80007057}});
    forms.add("", "vd, (rs1)", {{"vlm.v", 0x2b00007}, {"vsm.v", 0x2b00027}});
    add_integer_vectors(forms);
    add_multiplying_vectors(forms);
    add_float_vectors(forms);
    add_cipher_vectors(forms);
    for (Opcode fields = 1; fields <= 8; ++fields) {
        for (const auto& [width, field] : {std::pair(8, 0U), {16, 5U}, {32, 6U}, {64, 7U}}) {
            add_accesses(forms, width, field, fields);
        }
    }
}

}  // namespace benchrvv

#include "driver/model/half_precision.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/format.h>

#include "driver/model/instruction.hpp"

namespace benchrvv {
namespace {

/// In `assembly`, {0} to {3} are rd, rs1, rs2 and rs3 as floating-point registers, {4} and {5} are
/// rd and rs1 as integer registers, and {6} and {7} the offsets of a load and a store.
struct Form {
    Opcode mask;
    Opcode bits;
    std::string_view assembly;
};

constexpr Opcode width_bits = 0x0000707f;
constexpr Opcode format_bits = 0x0600007f;
constexpr Opcode function_bits = 0xfe00007f;
constexpr Opcode variant_bits = function_bits | width_bits;
constexpr Opcode conversion_bits = 0xfff0007f;

constexpr auto half_forms = std::to_array<Form>({
    {width_bits, 0x00001007, "flh {0},{6}({5})"},
    {width_bits, 0x00001027, "fsh {2},{7}({5})"},
    {format_bits, 0x04000043, "fmadd.h {0},{1},{2},{3}"},
    {format_bits, 0x04000047, "fmsub.h {0},{1},{2},{3}"},
    {format_bits, 0x0400004b, "fnmsub.h {0},{1},{2},{3}"},
    {format_bits, 0x0400004f, "fnmadd.h {0},{1},{2},{3}"},
    {function_bits, 0x04000053, "fadd.h {0},{1},{2}"},
    {function_bits, 0x0c000053, "fsub.h {0},{1},{2}"},
    {function_bits, 0x14000053, "fmul.h {0},{1},{2}"},
    {function_bits, 0x1c000053, "fdiv.h {0},{1},{2}"},
    {function_bits, 0x5c000053, "fsqrt.h {0},{1}"},
    {variant_bits, 0x24000053, "fsgnj.h {0},{1},{2}"},
    {variant_bits, 0x24001053, "fsgnjn.h {0},{1},{2}"},
    {variant_bits, 0x24002053, "fsgnjx.h {0},{1},{2}"},
    {variant_bits, 0x2c000053, "fmin.h {0},{1},{2}"},
    {variant_bits, 0x2c001053, "fmax.h {0},{1},{2}"},
    {variant_bits, 0xa4000053, "fle.h {4},{1},{2}"},
    {variant_bits, 0xa4001053, "flt.h {4},{1},{2}"},
    {variant_bits, 0xa4002053, "feq.h {4},{1},{2}"},
    {variant_bits, 0xe4000053, "fmv.x.h {4},{1}"},
    {variant_bits, 0xe4001053, "fclass.h {4},{1}"},
    {variant_bits, 0xf4000053, "fmv.h.x {0},{5}"},
    {conversion_bits, 0x40200053, "fcvt.s.h {0},{1}"},
    {conversion_bits, 0x42200053, "fcvt.d.h {0},{1}"},
    {conversion_bits, 0x44000053, "fcvt.h.s {0},{1}"},
    {conversion_bits, 0x44100053, "fcvt.h.d {0},{1}"},
    {conversion_bits, 0xc4000053, "fcvt.w.h {4},{1}"},
    {conversion_bits, 0xc4100053, "fcvt.wu.h {4},{1}"},
    {conversion_bits, 0xc4200053, "fcvt.l.h {4},{1}"},
    {conversion_bits, 0xc4300053, "fcvt.lu.h {4},{1}"},
    {conversion_bits, 0xd4000053, "fcvt.h.w {0},{5}"},
    {conversion_bits, 0xd4100053, "fcvt.h.wu {0},{5}"},
    {conversion_bits, 0xd4200053, "fcvt.h.l {0},{5}"},
    {conversion_bits, 0xd4300053, "fcvt.h.lu {0},{5}"},
});

}  // namespace

std::optional<std::string> half_precision_assembly(Opcode opcode) {
    const auto* form = std::ranges::find_if(
        half_forms, [&](const Form& each) { return (opcode & each.mask) == each.bits; });
    if (form == half_forms.end()) return std::nullopt;
    const auto field = [&](int lowest_bit) { return static_cast<int>(opcode >> lowest_bit & 31); };
    const auto integer = [&](int bit) { return scalar_register_names.at(field(bit)); };
    const auto floating = [&](int bit) {
        return scalar_register_names.at(first_float_register + field(bit));
    };
    const int offset = static_cast<std::int32_t>(opcode) >> 20;
    return fmt::format(fmt::runtime(form->assembly), floating(7), floating(15), floating(20),
                       floating(27), integer(7), integer(15), offset, (offset & ~31) | field(7));
}

}  // namespace benchrvv

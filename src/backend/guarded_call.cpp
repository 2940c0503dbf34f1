#include "backend/guarded_call.hpp"

#include <array>
#include <bit>
#include <cfenv>
#include <string>

#include "backend/clock.hpp"

namespace benchrvv {
namespace {

using Body = void (*)(const Kernel&, const Buffers&);
constexpr int saved_integer_registers = 12;

/// Leaves garbage where the kernel's own arrays will lie, since a kernel may load more lanes from
/// one than it has stored.
[[gnu::noinline]] void soil_stack(protocol::Garbage garbage) {
    std::array<protocol::Garbage, 2048> words;
#pragma GCC unroll 32
    for (protocol::Garbage& word : words) word = garbage;
    asm volatile("" : : "r"(words.data()) : "memory");
}

}  // namespace

#ifdef __riscv
/// Calls `body(kernel, buffers)`. Bit n of the result says that sn changed, and bit 12 + n, fsn.
extern "C" unsigned benchrvv_hostile_call(const Kernel& kernel, const Buffers& buffers, Body body,
                                          bool has_vectors, bool illegal_vtype,
                                          protocol::Garbage garbage);

// `--gdb` stops at the inner label.
// Branches must use local labels: GNU ld can break one to a global label when it relaxes the code.
asm(R"(
    .macro for_saved action
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
    \action \n
    .endr
    .endm

    .macro save_and_mark n
    sd s\n, 8 * \n(sp)
    fsd fs\n, 96 + 8 * \n(sp)
    .cfi_rel_offset s\n, 8 * \n
    .cfi_rel_offset fs\n, 96 + 8 * \n
    addi s\n, t0, \n
    addi t1, t0, 12 + \n
    fmv.d.x fs\n, t1
    .endm

    .macro note_change value, bit
    addi t1, t0, \bit
    xor t1, t1, \value
    snez t1, t1
    slli t1, t1, \bit
    or a0, a0, t1
    .endm

    .macro check_and_restore n
    note_change s\n, \n
    fmv.x.d t2, fs\n
    note_change t2, 12+\n
    ld s\n, 8 * \n(sp)
    fld fs\n, 96 + 8 * \n(sp)
    .endm

    .pushsection .text
    .globl benchrvv_hostile_call, benchrvv_kernel_call
    .hidden benchrvv_hostile_call, benchrvv_kernel_call
    .type benchrvv_hostile_call, @function
    .balign 4
benchrvv_hostile_call:
    .cfi_startproc
    addi sp, sp, -208
    .cfi_def_cfa_offset 208
    sd ra, 192(sp)
    .cfi_rel_offset ra, 192
    li t0, 0x5ca1ab1e0ddba110
    for_saved save_and_mark
    .irp register, ft0, ft1, ft2, ft3, ft4, ft5, ft6, ft7, ft8, ft9, ft10, ft11, fa0, fa1, fa2, fa3, fa4, fa5, fa6, fa7
    fmv.w.x \register, a5
    .endr
    beqz a3, 1f
    .option push
    .option arch, +v
    vsetvli t1, zero, e64, m8, ta, ma
    .irp n, 0, 8, 16, 24
    vmv.v.x v\n, a5
    .endr
    vsetivli zero, 3, e16, mf2, tu, mu
    csrwi vxrm, 3
    beqz a4, 1f
    li t0, -1
    vsetvl t1, zero, t0
    .option pop
1:
benchrvv_kernel_call:
    jalr a2
    li t0, 0x5ca1ab1e0ddba110
    li a0, 0
    for_saved check_and_restore
    ld ra, 192(sp)
    addi sp, sp, 208
    ret
    .cfi_endproc
    .size benchrvv_hostile_call, . - benchrvv_hostile_call
    .popsection
)");
#else
extern "C" [[gnu::noinline]] void benchrvv_kernel_call(const Kernel& kernel, const Buffers& buffers,
                                                       Body body) {
    body(kernel, buffers);
}

static unsigned benchrvv_hostile_call(const Kernel& kernel, const Buffers& buffers, Body body,
                                      bool /*has_vectors*/, bool /*illegal_vtype*/,
                                      protocol::Garbage /*garbage*/) {
    benchrvv_kernel_call(kernel, buffers, body);
    return 0;
}
#endif

protocol::Reply guarded_call(const Kernel& kernel, const Buffers& buffers, bool has_vectors,
                             const protocol::Entry& entry) {
    // QEMU uses the host's floating point, which is much faster, only once this flag is up.
    std::feraiseexcept(FE_INEXACT);
    if (entry.watches_rounding) std::feclearexcept(FE_INEXACT);
    constexpr std::array roundings{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD};
    const int rounding = roundings.at(static_cast<std::size_t>(entry.rounding));
    std::fesetround(rounding);
    soil_stack(entry.garbage);
    const Stopwatch stopwatch;
    const unsigned changed = benchrvv_hostile_call(kernel, buffers, marked_call, has_vectors,
                                                   entry.illegal_vtype, entry.garbage);
    const bool was_exact = std::fetestexcept(FE_INEXACT) == 0;
    const bool keeps_rounding = std::fegetround() == rounding;
    std::fesetround(FE_TONEAREST);

    protocol::Reply reply{.nanoseconds = stopwatch.nanoseconds(), .was_exact = was_exact};
    if (changed != 0) {
        const int bit = std::countr_zero(changed);
        reply.outcome = protocol::Outcome::register_clobbered;
        reply.text = protocol::Text((bit < saved_integer_registers ? "s" : "fs") +
                                    std::to_string(bit % saved_integer_registers));
    } else if (!keeps_rounding) {
        reply.outcome = protocol::Outcome::rounding_mode_changed;
    }
    return reply;
}

}  // namespace benchrvv

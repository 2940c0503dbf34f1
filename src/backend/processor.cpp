#include <benchrvv/backend.hpp>

#include <ucontext.h>
#include <csignal>

namespace benchrvv {

#ifdef __riscv
namespace {

/// Steps over the illegal instruction and clears a0, where each probe keeps its answer.
void skip_instruction(int /*signal*/, siginfo_t* /*info*/, void* context) {
    auto& registers = static_cast<ucontext_t*>(context)->uc_mcontext.__gregs;
    registers[REG_PC] += 4;
    registers[REG_A0] = 0;
}

/// The bytes in a register. RVV 0.7.1 knows no `ta, ma`: it sets vill, and vl becomes 0.
long register_bytes() {
    register long bytes asm("a0") = 0;
    asm volatile(
        ".option push\n.option arch, +v\n"
        "vsetvli %0, zero, e8, m1, ta, ma\n"
        ".option pop"
        : "+r"(bytes));
    return bytes;
}

bool adds_half_precision() {
    register long works asm("a0") = 1;
    asm volatile(
        ".option push\n.option arch, +v\n"
        "vsetivli zero, 1, e16, m1, ta, ma\n"
        "vfadd.vv v1, v1, v1\n"
        ".option pop"
        : "+r"(works));
    return works != 0;
}

}  // namespace

Processor probe_processor() {
    struct sigaction skip{};
    struct sigaction previous{};
    skip.sa_sigaction = skip_instruction;
    skip.sa_flags = SA_SIGINFO;
    sigaction(SIGILL, &skip, &previous);
    Processor processor{.vlen = static_cast<int>(8 * register_bytes())};
    processor.half_precision = processor.vlen != 0 && adds_half_precision();
    sigaction(SIGILL, &previous, nullptr);
    return processor;
}
#else
Processor probe_processor() {
    return {};
}
#endif

}  // namespace benchrvv

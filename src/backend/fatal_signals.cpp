#include "backend/fatal_signals.hpp"

#include <sys/mman.h>
#include <sys/socket.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>

#include "backend/arrays/hooks.hpp"
#include "backend/call_trail.hpp"
#include "backend/protocol.hpp"

namespace benchrvv {
namespace {

// Room for a signal frame with 32 vector registers of the largest VLEN.
constexpr std::size_t signal_stack_bytes = std::size_t{512} * 1024;

#ifdef __riscv
std::uint32_t instruction_at(std::uintptr_t address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto* const halves = reinterpret_cast<const std::uint16_t*>(address);
    const bool compressed = (halves[0] & 3U) != 3;
    return compressed ? halves[0] : halves[0] | std::uint32_t{halves[1]} << 16U;
}

/// Whether an instruction that touches memory writes it. RISC-V Linux does not tell.
bool is_store(std::uint32_t instruction) {
    if ((instruction & 3U) != 3) {
        // Group 4 is Zcb's: c.lbu, c.lh and c.lhu, or with bit 11, c.sb and c.sh.
        const unsigned group = instruction >> 13U;
        return group > 4 || (group == 4 && (instruction >> 11U & 1U) != 0);
    }
    const unsigned function = instruction >> 12U & 7U;
    switch (instruction & 0x7FU) {
        case 0x23:  // integers
        case 0x27:  // floating point and vectors
        case 0x0F:  // cbo.zero
            return true;
        case 0x2F:  // atomics, of which only load-reserved and load-acquire just read
            return instruction >> 27U != 2 && instruction >> 27U != 6;
        case 0x0B:  // T-Head's indexed and paired stores
            return function == 5 || function == 7;
        default:
            return false;
    }
}

void describe_fault(const siginfo_t& info, const ucontext_t& context, bool has_vectors,
                    protocol::Reply& reply) {
    const std::uintptr_t counter = context.uc_mcontext.__gregs[REG_PC];
    if (info.si_signo == SIGILL && info.si_code > 0) {
        reply.instruction = instruction_at(counter);
        // The handler starts with the vector state of the code that it interrupted.
        if (has_vectors) asm volatile("csrr %0, 0xc21  # vtype" : "=r"(reply.vtype));
    }
    constexpr std::uint32_t ecall = 0x73;
    reply.aborted_from_outside = info.si_signo == SIGABRT && instruction_at(counter - 4) != ecall;
    // After a wild jump there is no instruction to read.
    if (info.si_signo == SIGSEGV && info.si_code == SEGV_ACCERR && reply.fault_address != counter) {
        reply.faulted_on_write = is_store(instruction_at(counter));
    }
}
#else
void describe_fault(const siginfo_t& /*info*/, [[maybe_unused]] const ucontext_t& context,
                    bool /*has_vectors*/, [[maybe_unused]] protocol::Reply& reply) {
#ifdef __x86_64__
    reply.faulted_on_write = (context.uc_mcontext.gregs[REG_ERR] & 2) != 0;
#endif
}
#endif

template <bool has_vectors>
void report_signal(int signal, siginfo_t* info, void* context) {
    protocol::Reply reply{.outcome = protocol::Outcome::signal, .signal = signal};
    reply.fault_address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    describe_fault(*info, *static_cast<ucontext_t*>(context), has_vectors, reply);
    if (signal == SIGSEGV && arrays::locate != nullptr)
        reply.text = arrays::locate(reply.fault_address);
    reply.trail = trail_of(*static_cast<ucontext_t*>(context));
    send(protocol::socket_descriptor, &reply, sizeof reply, MSG_NOSIGNAL);
    _exit(128 + signal);
}

}  // namespace

void report_fatal_signals(bool has_vectors) {
    // A stack of its own, so that a kernel that overflows or wrecks the stack is reported too.
    const stack_t stack{.ss_sp = mmap(nullptr, signal_stack_bytes, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                        .ss_size = signal_stack_bytes};
    sigaltstack(&stack, nullptr);
    struct sigaction action{};
    action.sa_sigaction = has_vectors ? report_signal<true> : report_signal<false>;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    // With SIGQUIT, the driver asks a kernel that hangs where it is.
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGQUIT}) {
        sigaction(signal, &action, nullptr);
    }
}

}  // namespace benchrvv

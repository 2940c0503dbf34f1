#include "backend/guarded_arena.hpp"

#include <sys/mman.h>
#include <sys/socket.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <span>
#include <system_error>

namespace benchrvv {
namespace {

// Room for a signal frame with 32 vector registers of the largest VLEN.
constexpr std::size_t signal_stack_bytes = std::size_t{512} * 1024;

void require(bool succeeded, const char* what) {
    if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

bool faulted_on_write([[maybe_unused]] const ucontext_t& context) {
#if defined(__riscv)
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const unsigned parcel = *reinterpret_cast<std::uint16_t*>(context.uc_mcontext.__gregs[REG_PC]);
    const bool compressed = (parcel & 3U) != 3;
    if (compressed) return (parcel >> 13U) > 4;
    const unsigned opcode = parcel & 0x7FU;
    return opcode == 0x23 || opcode == 0x27 || opcode == 0x2F;  // STORE, STORE-FP and vectors, AMO
#elif defined(__x86_64__)
    return (context.uc_mcontext.gregs[REG_ERR] & 2) != 0;
#else
    return false;
#endif
}

void report_signal(int signal, siginfo_t* info, void* context) {
    protocol::Reply reply{.outcome = protocol::Outcome::signal, .signal = signal};
    reply.fault_address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    // Elsewhere the program counter itself may be what is wrong.
    if (signal == SIGSEGV && info->si_code == SEGV_ACCERR) {
        reply.faulted_on_write = faulted_on_write(*static_cast<ucontext_t*>(context));
    }
    send(protocol::socket_descriptor, &reply, sizeof reply, MSG_NOSIGNAL);
    _exit(128 + signal);
}

}  // namespace

void GuardedArena::map(std::int64_t bytes) {
    if (base_ != nullptr) munmap(base_, bytes_);
    void* address = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE,
                         protocol::arena_descriptor, 0);
    require(address != MAP_FAILED, "cannot map the tensors");
    base_ = static_cast<std::byte*>(address);
    bytes_ = bytes;
    guards_.clear();
}

void GuardedArena::protect(std::int64_t guard, int protection) const {
    require(mprotect(base_ + guard, protocol::guard_bytes, protection) == 0, "cannot set a guard");
}

Buffers GuardedArena::arrange(const protocol::Placement& placement) {
    if (placement.arena_bytes != bytes_) map(placement.arena_bytes);
    const auto guards = std::span(placement.guards).first(placement.guard_count);
    for (const std::int64_t guard : guards_) {
        if (!std::ranges::binary_search(guards, guard)) protect(guard, PROT_READ | PROT_WRITE);
    }
    for (const std::int64_t guard : guards) {
        if (!std::ranges::binary_search(guards_, guard)) protect(guard, PROT_NONE);
    }
    guards_.assign(guards.begin(), guards.end());

    Buffers buffers;
    std::ranges::transform(
        placement.buffers.values, buffers.values.begin(),
        [&](std::int64_t offset) { return offset == 0 ? nullptr : base_ + offset; });
    return buffers;
}

void report_fatal_signals() {
    // A stack of its own, so that a kernel that overflows or wrecks the stack is reported too.
    const stack_t stack{.ss_sp = mmap(nullptr, signal_stack_bytes, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                        .ss_size = signal_stack_bytes};
    sigaltstack(&stack, nullptr);
    struct sigaction action{};
    action.sa_sigaction = report_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) {
        sigaction(signal, &action, nullptr);
    }
}

}  // namespace benchrvv

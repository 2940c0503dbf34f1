#include "backend/call_trail.hpp"

#include <elf.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <span>

namespace benchrvv {

#ifdef __riscv
// NOLINTBEGIN(performance-no-int-to-ptr)
namespace {

/// The program's own code, without that of shared libraries.
struct CodeSegment {
    /// What the addresses in memory are ahead of those in the file.
    std::uintptr_t shift = 0;
    std::uintptr_t start = 0;
    std::uintptr_t size = 0;

    CodeSegment() {
        const std::uintptr_t table = getauxval(AT_PHDR);
        for (const Elf64_Phdr& segment :
             std::span(reinterpret_cast<const Elf64_Phdr*>(table), getauxval(AT_PHNUM))) {
            if (segment.p_type == PT_PHDR) shift = table - segment.p_vaddr;
            if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X) == 0) continue;
            start = segment.p_vaddr + shift;
            size = segment.p_memsz;
        }
    }

    [[nodiscard]] bool has(std::uintptr_t address) const { return address - start < size; }

    /// The four bytes at this address; 0 outside the code.
    [[nodiscard]] std::uint32_t bits_at(std::uintptr_t address) const {
        std::uint32_t bits = 0;
        if (has(address) && has(address + sizeof bits - 1))
            std::memcpy(&bits, reinterpret_cast<const void*>(address), sizeof bits);
        return bits;
    }

    /// Whether a `jal`, `jalr` or `c.jalr` that sets `ra` ends at this address.
    [[nodiscard]] bool follows_call(std::uintptr_t address) const {
        const std::uint32_t bits = bits_at(address - 4);
        return address % 2 == 0 && ((bits & 0xff7U) == 0x0e7 || (bits >> 16U & 0xf07fU) == 0x9002);
    }
};

/// Enough for the frames of a failed assertion.
using StackWords = std::array<std::uintptr_t, 256>;

/// All zeros if the address is bad: a system call fails where a load would fault.
StackWords stack_from(std::uintptr_t address) {
    StackWords words{};
    std::array<int, 2> ends{};
    const bool is_read = pipe(ends.data()) == 0 &&
                         write(ends[1], reinterpret_cast<const void*>(address), sizeof words) > 0 &&
                         read(ends[0], words.data(), sizeof words) > 0;
    return is_read ? words : StackWords{};
}

}  // namespace
// NOLINTEND(performance-no-int-to-ptr)

// libc has no tables to unwind by, so this takes each word that looks like a return address.
protocol::Trail trail_of(const ucontext_t& context) {
    constexpr std::uint32_t end_marker = 0x5a202013;  // See `marked_call`.
    const auto& registers = context.uc_mcontext.__gregs;
    const CodeSegment code;
    protocol::Trail trail{};
    if (code.has(registers[REG_PC])) trail[0] = registers[REG_PC] - code.shift;
    std::size_t count = 1;
    const auto add = [&](std::uintptr_t address) {
        // The calls from here on are our own.
        if (code.bits_at(address) == end_marker) count = trail.size();
        if (count < trail.size() && code.follows_call(address))
            trail[count++] = address - 2 - code.shift;
    };
    add(registers[REG_RA]);
    for (const std::uintptr_t word : stack_from(registers[REG_SP])) add(word);
    return trail;
}
#else
protocol::Trail trail_of(const ucontext_t& /*context*/) {
    return {};
}
#endif

}  // namespace benchrvv

// Calling a kernel as the least helpful caller that the ABI allows.
#pragma once

#include <benchrvv/kernel.hpp>

#include "backend/protocol.hpp"

namespace benchrvv {

/// Runs the kernel with garbage in the scratch registers and on the stack, an odd or illegal vtype,
/// an odd vxrm, and known values in the callee-saved registers. The reply has the time, and what
/// the kernel failed to preserve.
protocol::Reply guarded_call(const Kernel& kernel, const Buffers& buffers, bool has_vectors,
                             const protocol::Entry& entry);

/// Runs the kernel between the hints by which a tracer finds the call.
inline void marked_call(const Kernel& kernel, const Buffers& buffers) {
#ifdef __riscv
    asm volatile("slti x0, x0, 0x5a1" ::: "memory");
    kernel.run(buffers);
    asm volatile("slti x0, x0, 0x5a2" ::: "memory");
#else
    kernel.run(buffers);
#endif
}

}  // namespace benchrvv

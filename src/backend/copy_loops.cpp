#include "backend/copy_loops.hpp"

#include <riscv_vector.h>

namespace benchrvv {
namespace {

template <class Body>
void for_each_strip(std::size_t count, Body body) {
    const std::size_t full = __riscv_vsetvlmax_e8m8();
    std::size_t done = 0;
    for (const std::size_t end = count & -full; done != end; done += full) body(done, full);
    if (done != count) body(done, count - done);
}

}  // namespace

void copy_bytes(const std::uint8_t* from, std::uint8_t* to, std::size_t count) {
    for_each_strip(count, [=](std::size_t done, std::size_t vl) {
        __riscv_vse8(to + done, __riscv_vle8_v_u8m8(from + done, vl), vl);
    });
}

void read_bytes(const std::uint8_t* from, std::size_t count) {
    for_each_strip(count, [=](std::size_t done, std::size_t vl) {
        // A use that costs nothing, so that the load stays.
        asm volatile("" : : "vr"(__riscv_vle8_v_u8m8(from + done, vl)));
    });
}

void write_bytes(std::uint8_t* to, std::size_t count) {
    const vuint8m8_t zero = __riscv_vmv_v_x_u8m8(0, __riscv_vsetvlmax_e8m8());
    for_each_strip(count,
                   [&](std::size_t done, std::size_t vl) { __riscv_vse8(to + done, zero, vl); });
}

}  // namespace benchrvv

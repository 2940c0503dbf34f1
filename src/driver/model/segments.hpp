// llvm-mca takes time in proportion to the instructions times the `vsetvli`s among them: half a
// minute for one call of a vector kernel. So the stream is cut into segments that repeat, and each
// distinct one is modelled once, behind the instructions that led up to it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "driver/model/trace.hpp"

namespace benchrvv {

/// Costs the cycles of `lead_in` and `body` together, less those of `lead_in` alone.
struct Segment {
    std::vector<Opcode> lead_in;
    std::vector<Opcode> body;
    std::int64_t occurrences = 0;
};

/// `vsetvli` or `vsetivli`: where llvm-mca learns SEW and LMUL.
constexpr bool sets_vector_type(Opcode opcode) {
    return (opcode & 0x707f) == 0x7057 && opcode >> 30 != 2;
}

/// The distinct segments of a stream. Their bodies, each as often as it occurs, add up to it.
std::vector<Segment> cut_into_segments(std::span<const Opcode> stream);

}  // namespace benchrvv

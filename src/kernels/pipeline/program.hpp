// The calls that take one tile through every step of a pipeline.
#pragma once

#include <cstddef>
#include <vector>

#include "kernels/pipeline/pipeline.hpp"
#include "kernels/pipeline/tiling.hpp"

namespace benchrvv::pipeline {

struct Program {
    /// The work on operands that stay the same along the first axis of `tiles`.
    std::vector<Call> setup;
    std::vector<Call> calls;
    /// Where each tile starts, in bytes. It has no axes when there is only one.
    Nest tiles;
    /// The slot of each tensor in `tiles`.
    std::vector<std::size_t> slots;
};

/// The first contents of a thread's scratch memory: index tables, and room for tiles.
class Scratch {
public:
    /// Both return a byte offset.
    std::int64_t add_table(const std::vector<std::uint32_t>& table);
    /// Programs run one after the other, so each may use the same tiles.
    std::int64_t tile(std::size_t number, std::int64_t bytes);

    [[nodiscard]] bool empty() const { return lines_.empty(); }
    [[nodiscard]] void* data() { return lines_.data(); }

private:
    struct alignas(cache_line_bytes) Line {
        std::array<std::byte, cache_line_bytes> bytes;
    };

    Range grow(std::int64_t bytes);

    std::vector<Line> lines_;
    std::vector<Range> tiles_;
};

/// The program refers to the operations of `pipeline` and `machine`, which must outlive it.
Program schedule(const Pipeline& pipeline, const Tiling& tiling, const Machine& machine,
                 Scratch& scratch);

}  // namespace benchrvv::pipeline

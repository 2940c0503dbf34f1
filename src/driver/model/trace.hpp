// What one call, or one marked region of a program, executed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "driver/model/code.hpp"

namespace benchrvv {

struct ExecutedCode {
    Code code;
    std::int64_t executions = 0;
    /// How often each piece came next.
    std::map<int, std::int64_t> successors;
    /// The piece that had set the vector type when this one last ran.
    std::optional<int> type_setter;
};

struct CallTrace {
    /// About this many instructions of a call are kept in order.
    static constexpr std::int64_t max_start = 150'000;

    std::int64_t instructions = 0;
    /// The lines that the call wrote to the log.
    std::int64_t blocks = 0;
    /// The instructions that other threads ran meanwhile.
    std::int64_t other_threads = 0;
    std::vector<ExecutedCode> pieces;
    /// The start of the call, which is often all of it.
    Window start;
    /// They stand for the rest.
    std::vector<Window> samples;

    [[nodiscard]] std::vector<Opcode> opcodes_of(const Path& path) const;
    /// All that ran in the call.
    [[nodiscard]] std::set<Opcode> distinct_opcodes() const;
};

/// The cycle that the most instructions ran in.
struct Loop {
    Path path;
    /// Of all instructions of the call.
    double share = 0;
};

std::optional<Loop> hottest_loop(const CallTrace& trace);

}  // namespace benchrvv

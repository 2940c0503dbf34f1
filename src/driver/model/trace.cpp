#include "driver/model/trace.hpp"

#include <algorithm>
#include <set>

namespace benchrvv {
namespace {

std::int64_t weight_in_loops(const ExecutedCode& executed) {
    return executed.executions > 1 ? executed.executions * std::ssize(executed.code.opcodes) : 0;
}

/// Follows the likeliest successors until they repeat. Empty if they lead out of the call.
Path cycle_from(const CallTrace& trace, int piece) {
    Path path;
    while (std::ranges::find(path, piece) == path.end()) {
        path.push_back(piece);
        const auto& successors = trace.pieces[piece].successors;
        if (successors.empty()) return {};
        piece =
            std::ranges::max_element(successors, {}, [](auto& next) { return next.second; })->first;
    }
    path.erase(path.begin(), std::ranges::find(path, piece));
    return path;
}

}  // namespace

std::vector<Opcode> CallTrace::opcodes_of(const Path& path) const {
    std::vector<Opcode> opcodes;
    for (const int piece : path) {
        const std::vector<Opcode>& more = pieces[piece].code.opcodes;
        opcodes.insert(opcodes.end(), more.begin(), more.end());
    }
    return opcodes;
}

std::set<Opcode> CallTrace::distinct_opcodes() const {
    std::set<Opcode> opcodes;
    for (const ExecutedCode& executed : pieces) {
        if (executed.executions == 0) continue;
        opcodes.insert(executed.code.opcodes.begin(), executed.code.opcodes.end());
    }
    return opcodes;
}

std::optional<Loop> hottest_loop(const CallTrace& trace) {
    const auto heaviest = std::ranges::max_element(trace.pieces, {}, weight_in_loops);
    if (heaviest == trace.pieces.end()) return std::nullopt;
    Loop loop{cycle_from(trace, static_cast<int>(heaviest - trace.pieces.begin()))};
    if (loop.path.empty()) return std::nullopt;
    const auto address_of = [&](int piece) { return trace.pieces[piece].code.address; };
    std::ranges::rotate(loop.path, std::ranges::min_element(loop.path, {}, address_of));

    std::set<std::uint64_t> addresses;
    for (const int piece : loop.path) {
        for (const std::uint64_t address : trace.pieces[piece].code.addresses())
            addresses.insert(address);
    }
    // By address, because the code that falls into a loop includes its first pass.
    std::int64_t inside = 0;
    for (const ExecutedCode& executed : trace.pieces) {
        for (const std::uint64_t address : executed.code.addresses()) {
            if (addresses.contains(address)) inside += executed.executions;
        }
    }
    loop.share = static_cast<double>(inside) / static_cast<double>(trace.instructions);
    return loop;
}

}  // namespace benchrvv

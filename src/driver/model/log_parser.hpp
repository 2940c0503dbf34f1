// From QEMU's log of translated and executed blocks to the instructions between two markers.
// Only addresses and opcodes are taken from it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "driver/model/sampler.hpp"
#include "driver/model/trace.hpp"

namespace benchrvv {

/// Its memory grows with the program's code, and not with the length of the log.
class LogParser {
public:
    static constexpr const char* log_items = "in_asm,exec,nochain";

    /// Takes each call that ran from one marker to the other, on the thread that began it.
    using Receiver = std::function<void(CallTrace)>;

    explicit LogParser(Receiver receiver) : receiver_(std::move(receiver)) {}

    /// Throws UnreadableLog for a line that is not as we know it.
    void read_line(std::string_view line);
    /// Call it when the program has ended, as its last block may close a region.
    void finish();

    /// All the code that has been translated.
    [[nodiscard]] const std::vector<const Code*>& pieces() const { return pieces_; }
    [[nodiscard]] int unmatched_markers() const { return unmatched_markers_; }

private:
    /// A block as QEMU translated it: indices into `pieces_`, cut at the markers.
    using Translation = std::vector<int>;

    /// A call that has begun.
    struct OpenCall {
        int thread = 0;
        CallTrace trace;
        WindowSampler sampler;
        /// From `pieces_` to the trace's own.
        std::unordered_map<int, int> places;
        std::optional<int> previous;
        std::optional<int> type_setter;
    };

    void read_instruction(std::string_view text);
    void read_execution(std::string_view text);
    void finish_translation();
    void execute(const Translation& translation, int thread);
    void count(OpenCall& call, int piece) const;
    int place_of(OpenCall& call, int piece) const;

    Receiver receiver_;
    /// The block whose instructions are being read.
    Code listing_;
    std::uint64_t listing_end_ = 0;

    std::map<Code, int> piece_numbers_;
    std::vector<const Code*> pieces_;
    /// By guest address, the block that was last listed.
    std::unordered_map<std::uint64_t, Translation> listed_;
    /// Those of them whose first execution has not yet told where their host code is.
    std::unordered_set<std::uint64_t> unplaced_;
    /// By host address: one guest address has a translation for each vector type it runs with.
    std::unordered_map<std::uint64_t, Translation> translations_;

    /// QEMU logs a block before it runs, and may take that back on the next line.
    struct Announcement {
        std::uint64_t host_address = 0;
        Translation translation;
    };
    std::map<int, Announcement> announced_;
    /// For each thread, the piece that last set the vector type. A region may rely on it.
    std::map<int, int> type_setters_;

    std::optional<OpenCall> call_;
    int unmatched_markers_ = 0;
};

}  // namespace benchrvv

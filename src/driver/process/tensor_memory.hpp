// The tensors of one case: the driver's own copy of the inputs, and the guarded buffers in the
// arena that it shares with its backends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <benchrvv/problem.hpp>

#include "backend/protocol.hpp"
#include "driver/process/byte_runs.hpp"
#include "driver/process/descriptor.hpp"
#include "driver/process/failure.hpp"
#include "driver/process/mapping.hpp"

namespace benchrvv {

/// Where a buffer lies between its two guards. It can touch only one of them.
enum class Position : std::uint8_t {
    at_end,     ///< against the guard after it, where most strays happen
    at_start,   ///< against the guard before it
    staggered,  ///< the first at its start, the next one element in, and so on
};

/// How the buffers are laid before a call.
struct Staging {
    /// The user's `--offset`: each buffer starts this many elements into a page, whatever else
    /// holds.
    std::optional<std::int64_t> offset;
    Position position = Position::at_end;
    /// Other poison and canaries, of the other sign, so that no value equals them in both calls.
    bool other_poison = false;
    /// Keeps a copy of an output that the kernel also reads, and staggers the buffers by cache
    /// lines unless there is an offset, so that they do not compete for cache sets.
    bool for_timing = false;
    /// Spare memory after the buffers, for making the caches cold.
    std::int64_t eviction_bytes = 0;
    /// A write to an input faults.
    bool locks_inputs = false;

    [[nodiscard]] std::byte poison() const { return std::byte(other_poison ? 0x6B : 0xD5); }
};

class TensorMemory {
public:
    TensorMemory();

    /// The memory that a problem will really touch.
    static std::int64_t bytes_needed(const Problem& problem, bool for_timing);

    /// Makes room for a problem, which must outlive its use here, and gives the inputs to fill.
    const Buffers& reserve(const Problem& problem);
    /// Copies the inputs to the arena, poisons the outputs, and puts canaries everywhere else.
    void stage(const Staging& staging);
    /// Does the last `stage` once more.
    void restage() const;
    /// Takes the copies that are restored while timing. `stage` does so too.
    void save_for_timing() const;
    /// Throws a Failure if a kernel wrote anywhere but to the elements of an output.
    void inspect() const;
    /// A hash of every output.
    [[nodiscard]] std::size_t fingerprint() const;
    /// Gives the memory of a large case back to the system.
    void release();

    /// The failure of an access at this offset of the arena, if that lies in a guard.
    [[nodiscard]] std::optional<Failure> explain_fault(std::int64_t offset, bool write) const;

    [[nodiscard]] const Staging& staging() const { return staging_; }
    [[nodiscard]] const Buffers& inputs() const { return inputs_; }
    /// The buffers as the kernel left them.
    [[nodiscard]] const Buffers& outputs() const { return shared_buffers_; }
    [[nodiscard]] const protocol::Placement& placement() const { return placement_; }
    [[nodiscard]] int descriptor() const { return file_.get(); }

private:
    /// One buffer. In place, it is both the output `argument` and the input `source`.
    struct Region {
        Argument argument;
        /// The input that it holds before the call, if any.
        std::optional<Argument> source;
        ByteRuns runs;
        std::int64_t bytes;
        /// The buffer and the space between its guards, as offsets in the arena.
        std::int64_t start = 0;
        std::int64_t space_begin = 0;
        std::int64_t space_end = 0;
        std::byte canary{};
    };

    static std::vector<Region> regions_of(const Problem& problem);
    void lay_out(const Staging& staging);
    template <class Visit>
    static void for_each_canary(const Region& region, Visit visit);
    [[nodiscard]] std::string locate(const Region& region, std::int64_t offset) const;

    const Problem* problem_ = nullptr;
    std::vector<Region> regions_;
    Staging staging_;
    Descriptor file_;
    Mapping shared_;
    Mapping private_;
    Buffers inputs_;
    Buffers shared_buffers_;
    protocol::Placement placement_;
};

}  // namespace benchrvv

// What the driver and a backend say to each other. Messages are these structs, as bytes, over a
// packet socket; tensors lie in a shared memory file, the arena. Both sides are little-endian LP64.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <benchrvv/problem.hpp>

namespace benchrvv::protocol {

inline constexpr std::uint64_t magic = 0x7676'7268'636e'6562;  // "benchrvv"

inline constexpr int socket_descriptor = 3;
inline constexpr int arena_descriptor = 4;

/// A multiple of every page size, and far more than any vector register group.
inline constexpr std::int64_t guard_bytes = std::int64_t{64} * 1024;

struct Text {
    std::array<char, 240> bytes{};

    Text() = default;
    explicit Text(std::string_view text) { text.copy(bytes.data(), bytes.size()); }
    [[nodiscard]] std::string str() const {
        const std::string_view all(bytes.data(), bytes.size());
        return std::string(all.substr(0, all.find('\0')));
    }
};

/// The backend's first message. Its first two fields stay the same in every version.
struct Hello {
    std::uint64_t magic = 0;
    /// A hash of this header and of the API's: see cmake/Protocol.cmake.
    std::uint32_t version = 0;
    std::uint32_t problem_bytes = 0;
    /// 0 without RVV 1.0.
    std::int32_t vlen = 0;
    bool needs_vectors = false;
    bool computes = false;
    /// The CPU on which it started.
    std::int32_t cpu = 0;
    Text compiler;
    /// What the hardware counters count, or why there are none.
    Text counters;
};

/// While timing, these bytes are copied back before each call, so that a kernel that reads its own
/// output sees the same data every time.
struct Restoration {
    std::int64_t from = 0;
    std::int64_t to = 0;
    std::int64_t bytes = 0;
};

/// Where things lie, in bytes from the start of the arena.
struct Placement {
    std::int64_t arena_bytes = 0;
    /// 0 for an argument that the problem lacks: the arena starts with a guard.
    PerArgument<std::int64_t> buffers;
    std::array<std::int64_t, max_arguments + 2> guards{};
    std::int32_t guard_count = 0;
    /// Bit n makes what lies between guard n and the next read-only, until the process ends.
    std::uint64_t locked = 0;
    std::array<Restoration, Custom::max_buffers> restorations{};
    std::int32_t restoration_count = 0;
    /// Spare memory that all backends share. Walking it makes the caches cold.
    std::int64_t eviction_from = 0;
    std::int64_t eviction_bytes = 0;
};

enum class Command : std::uint8_t {
    prepare,    ///< A Problem follows in a message of its own.
    call,       ///< One call, with hostile registers, between the marker hints.
    time,       ///< One sample: `calls` calls between two readings of the clock.
    explain,    ///< The kernel's plan, in replies that each have the next piece of its text.
    lay_out,    ///< A Problem of `--custom` follows, and follows the reply again with its buffers.
    set_up,     ///< Runs the statement of `--setup`.
    follow_up,  ///< Runs the statement of `--after`.
};

/// What the registers and the stack hold when a checked call starts, as 64 bits that are repeated.
/// Each is also a mixed mask.
enum class Garbage : std::uint64_t {
    /// NaN in f32, f16 and bf16, which spoils any sum or product.
    nan = 0x7fd6'ffa5'7fd6'ffa5,
    /// Maxima and minima ignore NaN. These two are huge and finite in every floating type, and
    /// change their sign every 32 bits. They are named after the first lane.
    huge_positive = 0xfbfb'fbfb'7b7b'7b7b,
    huge_negative = 0x7b7b'7b7b'fbfb'fbfb,
};

enum class Rounding : std::uint8_t { nearest, up, down };

/// The state in which a checked call finds the CPU.
struct Entry {
    /// `vill` is set, as Linux leaves it after a system call.
    bool illegal_vtype = false;
    Garbage garbage = Garbage::nan;
    Rounding rounding = Rounding::nearest;
    /// The reply is to say whether the call rounded anything. That makes QEMU slower.
    bool watches_rounding = false;
};

struct Request {
    Command command = Command::prepare;
    bool cold_cache = false;
    Entry entry;
    std::int64_t calls = 1;
    Placement placement;
};

enum class Outcome : std::uint8_t {
    done,
    mapped,  ///< The arena has moved. The real reply follows.
    piece,   ///< A part of a long text. More replies follow.
    unsupported,
    no_room,  ///< The arena cannot be mapped.
    register_clobbered,
    rounding_mode_changed,
    signal,     ///< The backend's last message.
    exception,  ///< Thrown by the backend's own code.
};

/// Addresses as the program's file has them: of the instruction that a signal met, and then of the
/// calls that led there, from the innermost on. Those that are not known are 0.
using Trail = std::array<std::uint64_t, 16>;

struct Reply {
    Outcome outcome = Outcome::done;
    /// The kernel's description, a reason, or the name of a register.
    Text text;
    double nanoseconds = 0;
    /// With a call that watched for it: no floating-point result had to be rounded.
    bool was_exact = false;
    /// With a sample: the time of all its calls and of the work between them, and that of the
    /// probe.
    double batch_nanoseconds = 0;
    double probe_nanoseconds = 0;
    /// Negative where there are no hardware counters.
    double cycles = -1;
    double instructions = -1;
    /// With a signal: what the faulting instruction did, and where.
    std::int32_t signal = 0;
    bool faulted_on_write = false;
    std::uint64_t fault_address = 0;
    Trail trail{};
    /// With SIGILL on RISC-V: the instruction, and the vector type that it met.
    std::optional<std::uint32_t> instruction;
    std::uint64_t vtype = 0;
    /// With SIGABRT on RISC-V: it did not come from a system call of the backend's own.
    bool aborted_from_outside = false;
    /// With `mapped`: where the arena now lies in the backend.
    std::uint64_t arena_address = 0;
};

}  // namespace benchrvv::protocol

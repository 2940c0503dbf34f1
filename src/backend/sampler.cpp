#include "backend/sampler.hpp"

#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <span>

#include "backend/clock.hpp"
#include "backend/guarded_call.hpp"

namespace benchrvv {
namespace {

constexpr std::int64_t cache_line = 64;
// Noise can make the empty loop look slower than the real one.
constexpr double least_nanoseconds = 0.1;

int open_counter(unsigned event, bool user_only) {
    perf_event_attr attributes{.type = PERF_TYPE_HARDWARE, .size = sizeof attributes};
    attributes.config = event;
    attributes.disabled = 1;
    attributes.inherit = 1;
    attributes.exclude_kernel = attributes.exclude_hv = user_only ? 1 : 0;
    return static_cast<int>(syscall(SYS_perf_event_open, &attributes, 0, -1, -1, 0));
}

/// The time of a fixed loop, which grows when the core is shared or its clock falls. It lasts about
/// 100 ticks of a 1 MHz timer, and is aligned so that it takes the same time in every build.
[[gnu::noinline, gnu::aligned(64)]] double probe_nanoseconds() {
    constexpr int steps = 1 << 17;
    const Stopwatch stopwatch;
#pragma GCC unroll 1
    for (int step = 0; step < steps; ++step) asm volatile("" : "+r"(step));
    return stopwatch.nanoseconds();
}

}  // namespace

EventCounter::EventCounter(unsigned event) : descriptor_(open_counter(event, true)) {
    if (descriptor_ >= 0) return;
    // A RISC-V core without Sscofpmf cannot tell the modes apart.
    if (errno != ENOENT) descriptor_ = open_counter(event, false);
    scope_ = descriptor_ >= 0 ? "user and kernel"
             : errno == EACCES
                 ? "none: set kernel.perf_event_paranoid to 2, or to 1 on a core without Sscofpmf"
                 : "none";
}

EventCounter::~EventCounter() {
    if (descriptor_ >= 0) close(descriptor_);
}

void EventCounter::enable() const {
    if (descriptor_ >= 0) ioctl(descriptor_, PERF_EVENT_IOC_ENABLE, 0);
}

double EventCounter::read() const {
    std::uint64_t count = 0;
    const bool counted =
        descriptor_ >= 0 && ::read(descriptor_, &count, sizeof count) == sizeof count;
    return counted ? static_cast<double>(count) : 0;
}

Sampler::Sampler() : cycles_(PERF_COUNT_HW_CPU_CYCLES), instructions_(PERF_COUNT_HW_INSTRUCTIONS) {}

// Out of line, so that the kernel and the empty kernel run in the very same loop.
[[gnu::noinline]] protocol::Reply Sampler::run_batch(const Kernel& kernel, const Buffers& buffers,
                                                     std::byte* arena,
                                                     const protocol::Request& request,
                                                     bool cold_cache) {
    const protocol::Placement& placement = request.placement;
    const auto restore = [&] {
        for (const auto& [from, to, bytes] :
             std::span(placement.restorations).first(placement.restoration_count))
            std::memcpy(arena + to, arena + from, bytes);
    };
    restore();
    for (std::int64_t byte = 0; cold_cache && byte < placement.eviction_bytes; byte += cache_line) {
        arena[placement.eviction_from + byte] ^= std::byte{1};
    }

    const double cycles = cycles_.read();
    const double instructions = instructions_.read();
    const Stopwatch stopwatch;
    for (std::int64_t call = 0; call < request.calls; ++call) {
        if (call != 0) restore();
        marked_call(kernel, buffers);
    }
    return {.nanoseconds = stopwatch.nanoseconds(),
            .cycles = cycles_.read() - cycles,
            .instructions = instructions_.read() - instructions};
}

protocol::Reply Sampler::sample(const Kernel& kernel, const Buffers& buffers, std::byte* arena,
                                const protocol::Request& request) {
    cycles_.enable();
    instructions_.enable();
    const Kernel empty{.run = [](const Buffers&) {}};
    const protocol::Reply overhead = run_batch(empty, buffers, arena, request, false);
    if (request.calls != overhead_calls_ || overhead.nanoseconds < overhead_.nanoseconds) {
        overhead_ = overhead;
        overhead_calls_ = request.calls;
    }
    const protocol::Reply batch = run_batch(kernel, buffers, arena, request, request.cold_cache);

    const auto per_call = [&](double protocol::Reply::* quantity) {
        return std::max(batch.*quantity - overhead_.*quantity, 0.0) /
               static_cast<double>(request.calls);
    };
    protocol::Reply reply{
        .nanoseconds = std::max(per_call(&protocol::Reply::nanoseconds), least_nanoseconds),
        .batch_nanoseconds = batch.nanoseconds,
        .probe_nanoseconds = probe_nanoseconds()};
    if (batch.cycles > 0) reply.cycles = per_call(&protocol::Reply::cycles);
    if (batch.instructions > 0) reply.instructions = per_call(&protocol::Reply::instructions);
    return reply;
}

}  // namespace benchrvv

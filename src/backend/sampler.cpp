#include "backend/sampler.hpp"

#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "backend/clock.hpp"
#include "backend/guarded_call.hpp"

namespace benchrvv {
namespace {

// Twice the largest last-level cache of a RISC-V system today, the 64 MiB of the SG2044.
constexpr std::size_t eviction_bytes = std::size_t{128} << 20;
constexpr std::size_t cache_line = 64;
constexpr int clock_additions = 4096;
// Noise can make the empty loop look slower than the real one.
constexpr double least_nanoseconds = 0.1;

int open_counter(unsigned event) {
    perf_event_attr attributes{.type = PERF_TYPE_HARDWARE, .size = sizeof attributes};
    attributes.config = event;
    attributes.disabled = 1;
    attributes.inherit = 1;
    attributes.exclude_kernel = 1;
    attributes.exclude_hv = 1;
    return static_cast<int>(syscall(SYS_perf_event_open, &attributes, 0, -1, -1, 0));
}

}  // namespace

EventCounter::EventCounter(unsigned event) : descriptor_(open_counter(event)) {}

EventCounter::~EventCounter() {
    if (available()) close(descriptor_);
}

void EventCounter::enable() const {
    if (available()) ioctl(descriptor_, PERF_EVENT_IOC_ENABLE, 0);
}

double EventCounter::read() const {
    std::uint64_t count = 0;
    const bool counted = available() && ::read(descriptor_, &count, sizeof count) == sizeof count;
    return counted ? static_cast<double>(count) : 0;
}

Sampler::Sampler() : cycles_(PERF_COUNT_HW_CPU_CYCLES), instructions_(PERF_COUNT_HW_INSTRUCTIONS) {}

void Sampler::evict_caches() {
    eviction_buffer_.resize(eviction_bytes);
    for (std::size_t index = 0; index < eviction_bytes; index += cache_line) {
        ++eviction_buffer_[index];
    }
}

// Out of line, so that the kernel and the empty kernel run in the very same loop.
[[gnu::noinline]] protocol::Reply Sampler::run_batch(const Kernel& kernel, const Buffers& buffers,
                                                     std::byte* arena,
                                                     const protocol::Request& request,
                                                     bool cold_cache) {
    const protocol::Placement& placement = request.placement;
    const auto restore = [&] {
        if (placement.restore_bytes == 0) return;
        std::memcpy(arena + placement.restore_to, arena + placement.restore_from,
                    placement.restore_bytes);
    };
    restore();
    if (cold_cache) evict_caches();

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
    const double clock_before = clock_gigahertz(clock_additions);
    const protocol::Reply batch = run_batch(kernel, buffers, arena, request, request.cold_cache);

    const auto per_call = [&](double protocol::Reply::* quantity) {
        return std::max(batch.*quantity - overhead_.*quantity, 0.0) /
               static_cast<double>(request.calls);
    };
    protocol::Reply reply{.nanoseconds =
                              std::max(per_call(&protocol::Reply::nanoseconds), least_nanoseconds)};
    // An interrupt can only make the clock look slower.
    reply.clock_gigahertz = std::max(clock_before, clock_gigahertz(clock_additions));
    if (batch.cycles > 0) reply.cycles = per_call(&protocol::Reply::cycles);
    if (batch.instructions > 0) reply.instructions = per_call(&protocol::Reply::instructions);
    return reply;
}

}  // namespace benchrvv

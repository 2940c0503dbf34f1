// Timing batches of calls inside the backend.
#pragma once

#include <cstddef>
#include <vector>

#include <benchrvv/kernel.hpp>

#include "backend/protocol.hpp"

namespace benchrvv {

/// A hardware event of this process and of the threads that it starts later.
class EventCounter {
public:
    explicit EventCounter(unsigned event);
    EventCounter(const EventCounter&) = delete;
    EventCounter& operator=(const EventCounter&) = delete;
    ~EventCounter();

    [[nodiscard]] bool available() const { return descriptor_ >= 0; }
    void enable() const;
    [[nodiscard]] double read() const;

private:
    int descriptor_;
};

class Sampler {
public:
    Sampler();

    /// Call this for each new problem.
    void forget_overhead() { overhead_calls_ = 0; }

    /// The cost of one call: that of a batch, less that of the same loop around an empty kernel.
    protocol::Reply sample(const Kernel& kernel, const Buffers& buffers, std::byte* arena,
                           const protocol::Request& request);

private:
    protocol::Reply run_batch(const Kernel& kernel, const Buffers& buffers, std::byte* arena,
                              const protocol::Request& request, bool cold_cache);
    void evict_caches();

    EventCounter cycles_;
    EventCounter instructions_;
    /// The quickest empty batch of this many calls. An interrupted one would flatter the kernel.
    protocol::Reply overhead_;
    std::int64_t overhead_calls_ = 0;
    std::vector<unsigned char> eviction_buffer_;
};

}  // namespace benchrvv

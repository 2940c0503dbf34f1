#pragma once

#include <atomic>
#include <mutex>

#include "backend/arrays/fences.hpp"

namespace benchrvv::arrays {

/// There is one for the process, because `malloc` and a signal handler take no arguments of ours.
struct State {
    std::mutex mutex;
    Fences fences;
    /// What the backend itself allocates between calls needs no fence.
    std::atomic<bool> is_in_call = false;
    /// The kernel's stack, which is fenced like an array.
    std::byte* stack = nullptr;
};

inline State& state() {
    static constinit State instance;
    return instance;
}

}  // namespace benchrvv::arrays

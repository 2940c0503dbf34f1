#include "backend/guarded_arena.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <span>
#include <system_error>

namespace benchrvv {
namespace {

void require(bool succeeded, const char* what) {
    if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace

bool GuardedArena::map(std::int64_t bytes) {
    if (base_ != nullptr) munmap(base_, bytes_);
    void* address = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE,
                         protocol::arena_descriptor, 0);
    const bool is_mapped = address != MAP_FAILED;
    base_ = is_mapped ? static_cast<std::byte*>(address) : nullptr;
    bytes_ = is_mapped ? bytes : 0;
    guards_.clear();
    return is_mapped;
}

void GuardedArena::protect(std::int64_t guard, int protection) const {
    require(mprotect(base_ + guard, protocol::guard_bytes, protection) == 0, "cannot set a guard");
}

std::optional<Buffers> GuardedArena::arrange(const protocol::Placement& placement) {
    if (placement.arena_bytes != bytes_ && !map(placement.arena_bytes)) return std::nullopt;
    const auto guards = std::span(placement.guards).first(placement.guard_count);
    for (const std::int64_t guard : guards_) {
        if (!std::ranges::binary_search(guards, guard)) protect(guard, PROT_READ | PROT_WRITE);
    }
    for (const std::int64_t guard : guards) {
        if (!std::ranges::binary_search(guards_, guard)) protect(guard, PROT_NONE);
    }
    guards_.assign(guards.begin(), guards.end());
    for (std::size_t index = 0; placement.locked >> index != 0; ++index) {
        if ((placement.locked >> index & 1U) == 0) continue;
        const std::int64_t start = guards[index] + protocol::guard_bytes;
        require(mprotect(base_ + start, guards[index + 1] - start, PROT_READ) == 0,
                "cannot lock an input");
    }

    Buffers buffers;
    std::ranges::transform(
        placement.buffers.values, buffers.values.begin(),
        [&](std::int64_t offset) { return offset == 0 ? nullptr : base_ + offset; });
    return buffers;
}

}  // namespace benchrvv

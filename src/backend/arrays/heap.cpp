// The linker puts these functions in the place of the C library's, which `new` also uses. They
// fence the blocks that are allocated during a call.
#include <algorithm>
#include <cerrno>
#include <cstring>

#include "backend/arrays/state.hpp"

namespace benchrvv::arrays {

void* real_malloc(std::size_t bytes) asm("__real_malloc");
void* real_calloc(std::size_t count, std::size_t size) asm("__real_calloc");
void* real_memalign(std::size_t alignment, std::size_t bytes) asm("__real_memalign");
void* real_realloc(void* block, std::size_t bytes) asm("__real_realloc");
void real_free(void* block) asm("__real_free");

void* fenced_malloc(std::size_t bytes) asm("__wrap_malloc");
void* fenced_calloc(std::size_t count, std::size_t size) asm("__wrap_calloc");
void* fenced_memalign(std::size_t alignment, std::size_t bytes) asm("__wrap_memalign");
void* fenced_aligned_alloc(std::size_t alignment, std::size_t bytes) asm("__wrap_aligned_alloc");
int fenced_posix_memalign(void** block, std::size_t alignment,
                          std::size_t bytes) asm("__wrap_posix_memalign");
void* fenced_realloc(void* block, std::size_t bytes) asm("__wrap_realloc");
void fenced_free(void* block) asm("__wrap_free");

namespace {

/// Null for a block that gets no fence.
void* allocate(std::size_t bytes, std::size_t alignment = 1) {
    if (!state().is_in_call || bytes == 0) return nullptr;
    alignment = std::max(alignment, alignof(std::max_align_t));
    const std::scoped_lock lock(state().mutex);
    Fences& fences = state().fences;
    // A kernel that allocates for each row would otherwise spend its time in `mmap`.
    for (Array& array : fences.all()) {
        if (array.storage != Storage::freed || array.bytes != bytes ||
            reinterpret_cast<std::uintptr_t>(array.start) % alignment != 0)
            continue;
        array.storage = Storage::allocated;
        return array.start;
    }
    if (fences.is_full())
        fences.remove_if([](const Array& array) { return array.storage == Storage::freed; });
    return fences.place({nullptr, bytes, "a block on the heap", Storage::allocated}, alignment);
}

/// Null for a block of the C library's. The caller holds the lock.
Array* find_block(const void* block) {
    const std::span<Array> arrays = state().fences.all();
    const auto found = std::ranges::find(arrays, block, &Array::start);
    return found == arrays.end() ? nullptr : &*found;
}

std::size_t fenced_bytes_of(const void* block) {
    const std::scoped_lock lock(state().mutex);
    const Array* const array = find_block(block);
    return array == nullptr ? 0 : array->bytes;
}

}  // namespace

void* fenced_malloc(std::size_t bytes) {
    void* const block = allocate(bytes);
    return block == nullptr ? real_malloc(bytes) : block;
}

void* fenced_calloc(std::size_t count, std::size_t size) {
    std::size_t bytes = 0;
    void* const block = __builtin_mul_overflow(count, size, &bytes) ? nullptr : allocate(bytes);
    return block == nullptr ? real_calloc(count, size) : std::memset(block, 0, bytes);
}

void* fenced_memalign(std::size_t alignment, std::size_t bytes) {
    void* const block = allocate(bytes, alignment);
    return block == nullptr ? real_memalign(alignment, bytes) : block;
}

void* fenced_aligned_alloc(std::size_t alignment, std::size_t bytes) {
    return fenced_memalign(alignment, bytes);
}

int fenced_posix_memalign(void** block, std::size_t alignment, std::size_t bytes) {
    *block = fenced_memalign(alignment, bytes);
    return *block == nullptr ? ENOMEM : 0;
}

void* fenced_realloc(void* block, std::size_t bytes) {
    if (block == nullptr) return fenced_malloc(bytes);
    const std::size_t old_bytes = fenced_bytes_of(block);
    if (old_bytes == 0) return real_realloc(block, bytes);
    void* const moved = fenced_malloc(bytes);
    if (moved == nullptr) return nullptr;
    std::memcpy(moved, block, std::min(bytes, old_bytes));
    fenced_free(block);
    return moved;
}

void fenced_free(void* block) {
    const std::scoped_lock lock(state().mutex);
    Array* const array = find_block(block);
    if (array == nullptr) return real_free(block);
    array->storage = Storage::freed;
}

}  // namespace benchrvv::arrays

#include "backend/arrays/fences.hpp"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "backend/arrays/layout.hpp"

namespace benchrvv::arrays {
namespace {

constexpr std::byte canary{0xa5};
/// More than any address space has, and too little for a sum to wrap.
constexpr std::size_t most_bytes = std::size_t{1} << 60;

bool is_intact(const std::byte* begin, const std::byte* end) {
    return begin == end ||
           (*begin == canary && std::memcmp(begin, begin + 1, end - begin - 1) == 0);
}

}  // namespace

std::byte* Array::plot() const {
    return start - reinterpret_cast<std::uintptr_t>(start) % page_bytes - fence_bytes;
}

protocol::Text Array::locate(const std::byte* address) const {
    protocol::Text text;
    const auto print = [&](const char* format, auto... distance) {
        std::snprintf(text.bytes.data(), text.bytes.size(), format, distance..., description,
                      bytes);
    };
    if (address < start) {
        print("%td bytes before the start of %s (%zu bytes)", start - address);
    } else if (address <= start + bytes) {
        print("just past the end of %s (%zu bytes)");
    } else {
        print("%td bytes past the end of %s (%zu bytes)", address - start - bytes);
    }
    return text;
}

void Array::inspect() const {
    const auto inspect_slack = [&](const std::byte* begin, const std::byte* end) {
        if (is_intact(begin, end)) return;
        report_write(locate(std::find_if(begin, end, [](std::byte is) { return is != canary; })));
    };
    inspect_slack(start + bytes, plot() + plot_bytes(bytes) - fence_bytes);
    inspect_slack(plot() + fence_bytes, start);
}

void report_write(const protocol::Text& place) {
    const protocol::Reply reply{
        .outcome = protocol::Outcome::signal, .text = place, .faulted_on_write = true};
    send(protocol::socket_descriptor, &reply, sizeof reply, MSG_NOSIGNAL);
    _exit(1);
}

void Fences::adopt(const Array& array) {
    if (is_full()) return;
    std::byte* const far_fence = array.plot() + plot_bytes(array.bytes) - fence_bytes;
    mprotect(array.plot(), fence_bytes, PROT_NONE);
    mprotect(far_fence, fence_bytes, PROT_NONE);
    std::fill(array.plot() + fence_bytes, array.start, canary);
    std::fill(array.start + array.bytes, far_fence, canary);
    arrays_[count_++] = array;
}

std::byte* Fences::place(Array array, std::size_t alignment) {
    if (is_full() || alignment > page_bytes || array.bytes > most_bytes) return nullptr;
    void* const plot = mmap(nullptr, plot_bytes(array.bytes), PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (plot == MAP_FAILED) return nullptr;
    array.start = static_cast<std::byte*>(plot) + offset_in_plot(array.bytes, alignment);
    adopt(array);
    return array.start;
}

void Fences::remove(Array& array) {
    array.inspect();
    munmap(array.plot(), plot_bytes(array.bytes));
    array = arrays_[--count_];
}

}  // namespace benchrvv::arrays

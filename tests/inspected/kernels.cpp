// Kernels with known thresholds. Each has a statement, which is named after it.
#include <riscv_vector.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include "backend/call/call.h"

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations
#define KERNEL(name)                                                                \
    static void name##_body(std::size_t n, float* data);                            \
    static void name##_call(void* const* tensors, const BenchrvvNumber* numbers) {  \
        name##_body(numbers->whole, static_cast<float*>(*tensors));                 \
    }                                                                               \
    static const std::array<BenchrvvCall, 2> name##_calls{{{"", name##_call, ""}}}; \
    extern "C" const BenchrvvStatement name{.calls = name##_calls.data()};          \
    static void name##_body([[maybe_unused]] std::size_t n, [[maybe_unused]] float* data)
// NOLINTEND(bugprone-macro-parentheses)

namespace {

/// The compiler must keep whatever leads here.
void use(const void* pointer, std::size_t number = 0) {
    asm volatile("" : : "r"(pointer), "r"(number) : "memory");
}

[[gnu::noinline]] void helper(std::size_t n, float* data) {
    if (n == 777) use(data);
}

}  // namespace

KERNEL(comparisons) {
    if (n > 100) use(data, 1);
    if (n >= 4096) use(data, 2);
    if (n == 3'000'000) use(data, 3);
    if (n >= 700 && n <= 900) use(data, 4);
    if (n == 123'456'789) use(data, 5);
}

KERNEL(chunks) {
    for (std::size_t done = 0; done < n; done += 5000) use(data + done);
}

KERNEL(clamps) {
    use(data, std::min<std::size_t>(n, 300));
    use(data, n % 1024);
    use(data, static_cast<std::uint16_t>(n));
    use(data, __riscv_vsetvl_e8m8(200));
}

KERNEL(arrays) {
    static std::array<float, 5000> lasting;
    thread_local std::array<float, 777> of_thread;
    std::array<float, 300> small;
    std::array<float, 2000> large;
    for (float* const array : {lasting.data(), of_thread.data(), small.data(), large.data()})
        std::memcpy(array, data, n);
    use(lasting.data());
    use(of_thread.data());
    use(small.data());
    use(large.data());
}

KERNEL(pointers) {
    static void (*volatile function)(std::size_t, float*) = helper;
    function(n, data);
}

KERNEL(libraries) {
    std::printf("%zu", n);
    if (*reinterpret_cast<unsigned char*>(data) > 200) use(data);
}

int main() {}

// Loops that the check's speed depends on.
#pragma once

#include <cstdint>

namespace benchrvv::reference {

#ifdef __x86_64__
template <class Body>
[[gnu::target("avx2"), gnu::flatten]] void with_avx2(Body body) {
    body();
}
#endif

/// Runs `body`. x86-64's baseline has two doubles to a vector and no blend, so there it is compiled
/// a second time, for AVX2. The results are the same, but for the order of long sums in double.
template <class Body>
void with_wide_vectors(Body body) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return with_avx2(body);
#endif
    body();
}

/// `condition ? chosen : otherwise` for an update in place, where -0 may become 0. The addition
/// keeps the compiler from making a masked store of it, which is very slow on AMD's cores.
inline double blend(bool condition, double chosen, double otherwise) {
    return (condition ? chosen : otherwise) + 0.0;
}

/// Calls `body(index)` for 0 to `count` - 1. The calls must not depend on each other.
template <class Body>
void for_each_index(std::int64_t count, Body body) {
    with_wide_vectors([count, body] {
#pragma omp simd
        for (std::int64_t index = 0; index < count; ++index) body(index);
    });
}

}  // namespace benchrvv::reference

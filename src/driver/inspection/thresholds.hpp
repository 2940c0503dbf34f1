#pragma once

#include <cstdint>
#include <set>

namespace benchrvv {

/// The numbers in a kernel's machine code at which it may start to behave differently. Each is
/// right to within one, so a sweep tries both sides.
struct Thresholds {
    /// What it compares a number with, clamps it to, divides it by, or advances it by.
    std::set<std::int64_t> counts;
    /// The sizes of its stack frames, and of its local and static arrays.
    std::set<std::int64_t> bytes;
    /// The floats that it tests a scalar for. It may have a path for a parameter with such a value.
    std::set<float> reals;

    void add(const Thresholds& more) {
        counts.insert(more.counts.begin(), more.counts.end());
        bytes.insert(more.bytes.begin(), more.bytes.end());
        reals.insert(more.reals.begin(), more.reals.end());
    }
};

}  // namespace benchrvv

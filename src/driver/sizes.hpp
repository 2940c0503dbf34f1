// What a user says of the sizes that a kernel takes: `--sizes`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace benchrvv {

/// The values that one size may have.
struct SizeLimit {
    static constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();

    std::string name;
    /// Both ends are included. Without a low end, a length starts at 1, and a padding at 0.
    std::optional<std::int64_t> low;
    std::int64_t high = unbounded;
    /// Every value is a multiple of it.
    std::int64_t step = 1;
    /// If it is not empty, these are the only values. They are sorted.
    std::vector<std::int64_t> list;

    [[nodiscard]] bool admits(std::int64_t value) const {
        if (!list.empty()) return std::ranges::binary_search(list, value);
        return low.value_or(0) <= value && value <= high && value % step == 0;
    }

    bool operator==(const SizeLimit&) const = default;
};

/// In the order in which they were typed.
using SizeLimits = std::vector<SizeLimit>;

}  // namespace benchrvv

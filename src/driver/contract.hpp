// What a user promises of a kernel, in place of our own contract: `--accept` and `--range`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace benchrvv {

/// The inputs for which any result will do. Each includes the one before.
enum class Specials : std::uint8_t { none, nan, any };

/// A result passes within any one of these distances from the exact one.
struct Acceptance {
    std::optional<double> ulp;
    std::optional<double> absolute;
    std::optional<double> relative;
    /// Steps from the rightly rounded result. It holds for integer outputs only.
    std::optional<double> steps;
    Specials specials = Specials::none;
    /// A tie may be rounded to either neighbour.
    bool any_ties = false;

    /// Whether it has a bound that applies to floats.
    [[nodiscard]] bool has_distance() const { return ulp || absolute || relative; }

    bool operator==(const Acceptance&) const = default;
};

/// The least that passes whatever either of them does.
inline Acceptance covering(const Acceptance& one, const Acceptance& other) {
    return {.ulp = std::max(one.ulp, other.ulp),
            .absolute = std::max(one.absolute, other.absolute),
            .relative = std::max(one.relative, other.relative),
            .steps = std::max(one.steps, other.steps),
            .specials = std::max(one.specials, other.specials),
            .any_ties = one.any_ties || other.any_ties};
}

/// Both ends belong to it.
struct InputRange {
    double low = 0;
    double high = 0;
};

struct UserContract {
    Acceptance acceptance;
    std::optional<InputRange> range;
};

}  // namespace benchrvv

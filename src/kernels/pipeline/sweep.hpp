// The cheapest way to cover a tile with the loops of one operation, as the operands lie.
#pragma once

#include <limits>
#include <vector>

#include "kernels/pipeline/loop.hpp"

namespace benchrvv::pipeline {

/// Where the elements of a tile lie.
struct View {
    std::size_t slot = 0;
    std::int64_t offset = 0;  ///< in bytes
    std::int64_t element_bytes = 0;
    /// In elements, one for each axis of the tile; 0 where it broadcasts.
    std::vector<std::int64_t> strides;
    /// Whether the next tile has the same elements, so that work on them need not be repeated.
    bool steady = false;
};

/// Costs are rough cycles on an in-order core. They only rank the alternatives.
inline constexpr float call_cost = 24;
inline constexpr float impossible = std::numeric_limits<float>::infinity();

class Sweep {
public:
    /// The first view is the output. Axes along which it broadcasts are left out.
    Sweep(const Machine& machine, const Operation& operation, std::span<const std::int64_t> sizes,
          std::span<const View* const> views);

    /// `impossible` when no variant takes the operands as they lie.
    [[nodiscard]] float cost() const { return body_.cost + tail_.cost; }
    /// Whether every operand is one run or one element, which no other layout can beat.
    [[nodiscard]] bool is_flat() const;
    void append_calls(std::vector<Call>& calls) const;

private:
    using PerStream = std::array<std::int64_t, max_streams>;

    struct Axis {
        std::int64_t size = 1;
        PerStream strides{};
    };

    /// Calls of one loop: `lanes` makes a strip, `strips` a call, and `calls` the rest.
    struct Part {
        float cost = 0;
        const Variant* variant = nullptr;
        Axis lanes;
        Axis strips;
        std::vector<Axis> calls;
        std::int64_t first_lane = 0;
    };

    [[nodiscard]] bool takes(const Variant& variant, const Axis& lanes, const Axis& strips) const;
    [[nodiscard]] float strip_cost(const Variant& variant) const;
    [[nodiscard]] Part cheapest(const Axis& lanes, std::vector<Axis> others) const;
    void try_lanes_along(std::size_t axis);
    void append_calls(const Part& part, std::size_t depth, PerStream offsets,
                      std::vector<Call>& calls) const;

    const Machine& machine_;
    const Operation& operation_;
    std::span<const View* const> views_;
    std::vector<Axis> axes_;
    /// The full vectors, and what is left of each row.
    Part body_{impossible};
    Part tail_;
};

}  // namespace benchrvv::pipeline

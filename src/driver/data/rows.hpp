// The data of a family that combines rows. A row is the elements that go into one result, along any
// axes, and a place in it counts them in their logical order.
#pragma once

#include <cstdint>
#include <functional>

#include <benchrvv/tensor.hpp>

#include "driver/data/draw.hpp"
#include "reference/groups.hpp"

namespace benchrvv {

/// The values of one row, as they are stored. Each part acts on what those before it leave.
struct RowPattern {
    /// Evenly spread over centre - spread to centre + spread, plus `slope` times the place.
    double centre = 0;
    double spread = 0;
    double slope = 0;
    /// Values are rounded to multiples of this, unless it is 0.
    double grain = 0;
    /// `filler` takes this share of the places at random, and all from `gap` up to `gap_end`.
    double filler = 0;
    double filler_share = 0;
    double gap = 0;
    double gap_end = 0;
    /// The share of the values whose sign is turned.
    double negated_share = 0;
    /// The place of one value that stands out; none if it is negative.
    double spike_place = -1;
    double spike = 0;
};

/// Small whole numbers of either sign, and never 0. Their sum is exact in any order, and differs if
/// any one of them is lost or doubled.
inline constexpr RowPattern whole_numbers{
    .centre = 2, .spread = 1.4, .grain = 1, .negated_share = 0.5};

class Rows {
public:
    Rows(const Tensor& tensor, reference::Axes axes);

    /// The elements of one row; 1 if there are none, so that patterns need not mind that.
    [[nodiscard]] double length() const { return static_cast<double>(length_); }
    [[nodiscard]] double last_place() const { return length() - 1; }
    /// Any place, and more often the two ends, where loops go wrong.
    double some_place(Random& random) const;

    /// Values around a centre, narrowed and moved as far as it takes to fit the type.
    [[nodiscard]] RowPattern around(double centre, double spread) const;

    /// The sets of hunting data: those in which the rows take turns at the kinds, and one more with
    /// only kind 0, since a kernel may look at many rows before it takes a shortcut.
    [[nodiscard]] int variants(int kinds) const;

    using Patterns = std::function<RowPattern(int kind, Random&)>;
    /// Data that does not hunt has only kind 0.
    void fill(void* data, int kinds, const Draw& draw, const Patterns& pattern_of) const;

private:
    Tensor tensor_;
    reference::Axes axes_;
    /// Layouts in which an element's offset is its place, and the number of its row.
    Tensor places_;
    Tensor row_numbers_;
    std::int64_t length_;
};

}  // namespace benchrvv

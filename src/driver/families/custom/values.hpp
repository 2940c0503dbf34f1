// Single values for one input of a custom kernel, all within its range.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include <benchrvv/problem.hpp>
#include "driver/data/random.hpp"

namespace benchrvv {

/// It holds every double, and every integer of 64 bits, on all the machines that we run on.
using WideValue = long double;

enum class ValueClass : std::uint8_t {
    ordinary,  ///< from -8 to 8, or a byte's worth of integers
    mixed,     ///< all of the others, by chance
    whole,     ///< 1 or 2, with either sign
    positive,
    negative,
    zero,
    small,    ///< ordinary, but eight times nearer to the middle
    ties,     ///< halves; or for integers, powers of two and their neighbours
    special,  ///< 0, 1, -1, the ends of the range, and the integers next to those
    highest,
    lowest,
};

class ValueSource {
public:
    ValueSource(const Problem& problem, Argument argument);

    WideValue draw(ValueClass kind, Random& random) const;
    [[nodiscard]] bool admits(WideValue value) const { return low_ <= value && value <= high_; }
    /// Whether it is within the range, and whole if it has to be.
    [[nodiscard]] bool holds(WideValue value) const {
        return admits(value) && (!holds_integers() || value == std::trunc(value));
    }
    [[nodiscard]] bool holds_integers() const { return is_integer(type_); }
    /// Writes the values as elements of the input's type.
    void store(std::span<const WideValue> values, void* data) const;

private:
    [[nodiscard]] WideValue between(WideValue from, WideValue to, Random& random) const;
    /// The value if the range has it, and otherwise an ordinary one.
    WideValue or_ordinary(WideValue value, Random& random) const;
    WideValue mixed(Random& random) const;
    WideValue any_magnitude(Random& random) const;

    DataType type_;
    WideValue low_;
    WideValue high_;
    /// The part of the range that ordinary values come from.
    WideValue usual_low_;
    WideValue usual_high_;
};

}  // namespace benchrvv

// The oracle: what each output element of a problem may be. docs/numerics.md has the contract.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include <benchrvv/problem.hpp>

#include "reference/format.hpp"
#include "reference/walk.hpp"

namespace benchrvv::reference {

/// NaN counts as more extreme than any number.
inline double more_extreme(double value, double other) {
    return std::isnan(other) || std::abs(other) > std::abs(value) ? other : value;
}

/// For each element of a box, takes in the inputs elsewhere that it comes of, such as those of its
/// row, and keeps the most extreme.
using ExtremeFinder = std::function<void(const Box&, PerElement<double>& extremes)>;

/// The part of a piece's intervals that is there because the last step approximates a function. It
/// is the largest of these three, and all that a user's own bounds replace.
struct Approximation {
    /// Of the output's type.
    double ulp = 0;
    double absolute = 0;
    double relative = 0;
    /// Whether the rest of the intervals' width belongs to that function too.
    bool is_only_error = false;

    /// As a distance from this exact result.
    [[nodiscard]] double at(const Format& format, double exact) const {
        return std::max({ulp * format.ulp(exact), absolute, relative * std::abs(exact)});
    }

    /// The same for an output of this type. 16 bits may be off by one step, and a step of an
    /// integer is no approximation.
    [[nodiscard]] Approximation stored_as(DataType type) const {
        Approximation stored = *this;
        if (size_of(type) == 2) stored.ulp = std::min(ulp, 1.0);
        return is_integer(type) ? Approximation() : stored;
    }
};

/// The expectation for one box of one output. `load` in storage.hpp gives any tensor's elements in
/// the same order.
struct Piece {
    Argument argument = Argument::dst;
    Box box;
    /// Whether a zero must have the sign of `exact`, as in a copy.
    bool signed_zeros = false;
    /// The true result, not rounded to the output's type, but within its range for an integer.
    PerElement<double> exact;
    /// The acceptable values of the output's type. Both are NaN where only NaN will do, and they
    /// are -inf and inf where the result is unspecified.
    PerElement<double> low;
    PerElement<double> high;
    /// Whether NaN is acceptable besides.
    PerElement<bool> or_nan;
    /// Empty where a result depends only on the inputs at its own coordinates.
    ExtremeFinder find_extremes;
    Approximation approximation;
};

using Consumer = std::function<void(const Piece&)>;

/// How much an implementation promises.
enum class Contract : std::uint8_t {
    strict,
    /// A sum must not drift either, however long it is.
    tight,
    /// What oneDNN does will pass too: integers that go through f32, a mean that is folded into
    /// the shift, and NaN where a gate of 0 meets an infinity.
    lenient,
};

/// What an evaluation depends on besides the problem and its inputs.
struct Terms {
    Contract contract = Contract::strict;
    /// A tie may be rounded to either neighbour.
    bool any_ties = false;
    /// What the kernel wrote, if it has run. Where several results are right, the one that it chose
    /// narrows what is expected of it.
    const Buffers* outputs = nullptr;
    /// What each of their bytes held before.
    std::byte poison{};
};

/// Gives `consume` every element of every output once. A piece lives until `consume` returns.
void evaluate(const Problem& problem, const Buffers& inputs, const Consumer& consume,
              const Terms& terms = {});

/// What says which outputs are right. It works as `evaluate` does.
using Oracle = std::function<void(const Problem&, const Buffers&, const Consumer&, const Terms&)>;

inline void built_in_oracle(const Problem& problem, const Buffers& inputs, const Consumer& consume,
                            const Terms& terms) {
    evaluate(problem, inputs, consume, terms);
}

}  // namespace benchrvv::reference

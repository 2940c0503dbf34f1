// How far a sum in f32 may be from the true one. docs/numerics.md gives the reasons.
#pragma once

#include <algorithm>
#include <cmath>

#include "reference/reference.hpp"

namespace benchrvv::reference {

/// The relative error of one f32 rounding.
inline constexpr double rounding = 0x1p-24;

/// f32 holds every integer up to this.
inline constexpr double whole_in_f32 = 0x1p24;

/// The distance from the nearest whole number. It is NaN for a term that is not finite.
inline double fraction_of(double term) {
    return std::abs(term - ((term + 0x1.8p52) - 0x1.8p52));
}

/// The error of a sum, relative to the sum of its terms' sizes.
///
/// A kernel may add in any order, and each addition may round, so the bound grows with the length.
/// That would hide a lost term in a long sum. But whole numbers add up without rounding, in any
/// order, so on them the bound stays tight.
class SumBound {
public:
    SumBound(double terms, Contract contract)
        : tight(rounding *
                (contract == Contract::lenient ? terms + 64 : std::min(terms + 4, 64.0))),
          usual(contract == Contract::strict ? rounding * (terms + 4) : tight),
          favours_whole_numbers(contract != Contract::lenient && is_long(terms)) {}

    /// In a shorter sum, the bound is tight whatever the terms are.
    static bool is_long(double terms) { return terms > 60; }

    /// `fractions` is the sum of `fraction_of` over the terms, and `sizes` that of their sizes.
    [[nodiscard]] double of(double fractions, double sizes) const {
        return fractions <= rounding * sizes && sizes <= whole_in_f32 ? tight : usual;
    }

    double tight;
    /// For terms of which nothing is known.
    double usual;
    /// Whether it is worth finding out if the terms are whole numbers.
    bool favours_whole_numbers;
};

}  // namespace benchrvv::reference

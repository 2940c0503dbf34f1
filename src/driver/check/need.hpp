// What a contract would have to allow for some wrong values to pass. Needs add up, from elements to
// calls, cases and a whole run, and the least contract is worked out only at the end.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "driver/contract.hpp"
#include "reference/format.hpp"

namespace benchrvv {

/// The largest errors among some results.
struct LargestErrors {
    double ulp = 0;
    double absolute = 0;
    double relative = 0;

    static LargestErrors of(const reference::Format& format, double exact, double got);
    void raise(const LargestErrors& other);
};

struct WrongElement {
    reference::Format format;
    double exact;
    double got;
    /// False for a mask, and where a NaN or an infinity is on either side.
    bool has_distance;
    /// The most extreme of the inputs that it comes of.
    double input;
    /// Inputs up to this size are ones that any kernel must take.
    double ordinary_size;
};

class Need {
public:
    /// Everything that passes under a case's contract must pass under the advice too. `ours` is our
    /// allowance for the case's function, which the first bound of a user's would replace.
    void keep(const UserContract& contract, const Acceptance& ours);
    void add(const WrongElement& element);
    void add(const Need& other);
    /// For a need that was measured under `ties:any`, which the case does not have. A bound that
    /// other results need may cover these ties too, and then the advice leaves it out.
    void make_ties_a_need(bool of_integers) {
        given_.any_ties = false;
        (of_integers ? integer_ties_ : float_ties_) = true;
    }
    /// For a fault that no contract should be cut to fit.
    void rule_out() { is_ruled_out_ = true; }

    /// Whether some wrong result needs a bound, and not only a waiver.
    [[nodiscard]] bool has_distances() const { return !shares_.empty(); }
    /// The least `--accept` that passes everything, unless it would pass almost anything.
    [[nodiscard]] std::optional<Acceptance> acceptance() const;
    /// A range that leaves out the inputs on which the kernel is far worse than on ordinary ones.
    /// Nothing if there are none, or if it is wrong on ordinary ones too. The more ranges have been
    /// `tried` and found too wide, the further it stays from those inputs.
    [[nodiscard]] std::optional<InputRange> range(int tried = 0) const;

private:
    [[nodiscard]] Acceptance bounds_for_floats() const;

    /// The bounds that the cases had, and our allowances in those that had none.
    Acceptance given_;
    Acceptance ours_;
    std::optional<InputRange> given_range_;

    /// Bucket k holds the wrong floats that are up to 2^k ulp off, and the last all others.
    std::array<std::optional<LargestErrors>, 32> buckets_{};
    /// The smallest among their types.
    double epsilon_ = 1;
    std::optional<double> steps_;
    Specials specials_ = Specials::none;
    bool integer_ties_ = false;
    bool float_ties_ = false;

    /// By input, cut to 8 bits: the largest error as a share of the result, or of 1 if that is
    /// more.
    std::map<double, double> shares_;
    /// The same of all ordinary inputs together.
    double ordinary_share_ = 0;
    bool is_ruled_out_ = false;
};

}  // namespace benchrvv

// The base of a family that reduces along some axes. It goes through the results group by group,
// and bounds them by an error analysis for each result, which is much cheaper than intervals.
#pragma once

#include <cstdint>
#include <memory>

#include "reference/families.hpp"
#include "reference/format.hpp"
#include "reference/groups.hpp"
#include "reference/sums.hpp"

namespace benchrvv::reference {

class Pointwise;

class ReductionPass {
public:
    /// `reduced` is the argument whose shape and order the walk follows. The elements along the
    /// axes fall into `parts` results, which the family tells apart itself.
    ReductionPass(const Problem& given, const Request& request, Argument reduced, Axes axes,
                  std::int64_t parts = 1);
    virtual ~ReductionPass();

    /// Calls `evaluate_group` for each group.
    void run();
    /// The same for one group.
    void run(const Group& next);

protected:
    using Numbers = PerElement<double>;
    using Index = std::int64_t;

    static constexpr double underflow = 4 * single.smallest;

    /// A sum for each result of the group, and what its error depends on.
    class Sums {
    public:
        explicit Sums(const SumBound& bound) : bound_(bound) {}

        void clear(Index count) {
            for (Numbers* column : {&values, &sizes, &fractions})
                std::fill_n(column->begin(), count, 0);
        }

        /// `term(element, value...)` is that of `Runs::add_to`.
        template <class Term, class... Columns>
        void add(const Runs& runs, Term term, const Columns&... columns) {
            runs.add_to(values, term, columns...);
            const auto size = [term](auto... at) {
                const double finite_or_not = std::abs(term(at...));
                return finite_or_not < infinity ? finite_or_not : 0;
            };
            runs.add_to(sizes, size, columns...);
            if (!bound_.favours_whole_numbers) return;
            runs.add_to(
                fractions, [term](auto... at) { return fraction_of(term(at...)); }, columns...);
        }

        /// Relative to its `sizes`.
        [[nodiscard]] double error(Index result) const {
            return bound_.of(fractions[result], sizes[result]);
        }

        /// Whether it is a long sum of whole numbers, which has no error at all in any order.
        [[nodiscard]] bool is_exact(Index result) const {
            return bound_.favours_whole_numbers && fractions[result] == 0 &&
                   sizes[result] <= whole_in_f32;
        }

        /// The terms, the sizes of the finite ones, and their `fraction_of` if the bound needs it.
        Numbers values, sizes, fractions;

    private:
        SumBound bound_;
    };

    virtual void evaluate_group() = 0;

    /// Does nothing for an argument that the problem does not read.
    void read(Argument argument, const Box& box, Numbers& into);
    /// Reads one value for each result of the group, or else fills the column with `otherwise`.
    void read_column(Argument argument, Numbers& column, double otherwise);
    /// Reads what the kernel wrote for each result. False if that is not to be had.
    bool read_output(Argument argument, Numbers& column);
    void clear(Numbers& column) const { std::fill_n(column.begin(), results, 0); }

    /// Sets one element of `piece`. An infinite error leaves it unspecified. Otherwise, an
    /// infinite or NaN result must be met exactly.
    void expect(Index index, double exact, double error) {
        const bool open = error == infinity;
        const double radius = std::abs(exact) < infinity ? error : 0;
        piece.exact[index] = exact;
        piece.low[index] = open ? -infinity : exact - radius;
        piece.high[index] = open ? infinity : exact + radius;
    }

    /// The error that an element brings itself stays finite, even that of an infinite element.
    static double capped(double error) { return error < 0x1p200 ? error : 0x1p200; }

    void emit(Piece& finished, Argument argument, const Box& box);
    /// Emits `piece`, rounded to the argument's type.
    void round_and_emit(Argument argument, const Box& box);
    /// Emits one value for each result of the group, if the problem writes the argument.
    void emit_column(Argument argument, const Numbers& exact, const Numbers& error);

    /// Takes `piece` through dropout, post-ops and quantization, and emits it as the main output.
    /// `approximation` is that of `Formula`, and the same in every call.
    void finish(const Box& box, const Approximation& approximation = {});
    /// Says that every element bears on all that is emitted for its result.
    void let_extremes_spread();

    const Problem& problem;
    /// The elements that go into one result.
    const double length;
    const Contract contract;
    const SumBound sum_bound;

    Group group;
    /// How many results the group has.
    Index results = 0;
    Piece piece;

private:
    void find_extremes(const Box& box, PerElement<double>& extremes);

    Request request_;
    Argument reduced_;
    Axes axes_;
    PerArgument<std::unique_ptr<Locator>> locators_;
    /// Only for a problem with attributes.
    std::unique_ptr<Pointwise> attributes_;
    /// The most extreme element of each result. They are found on demand.
    Numbers extremes_;
    bool has_extremes_ = false;
};

}  // namespace benchrvv::reference

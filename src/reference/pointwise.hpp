// Takes a family's formula through dropout, post-ops and quantization to the output's bounds.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/families.hpp"
#include "reference/formula.hpp"

namespace benchrvv::reference {

class Pointwise {
public:
    Pointwise(const Problem& problem, Formula formula, const Request& request);

    /// Gives the consumer one box of the main output, and of the dropout mask if there is one.
    void emit(const Box& box);

    /// Computes the result for each possible input in advance, if there are few enough. The formula
    /// must depend on nothing but what it fetches.
    void tabulate_if_cheaper();

private:
    struct Input {
        Argument argument;
        Locator locator;
        /// Where its bits lie in the number that joins the bits of all inputs.
        int shift;
    };

    struct TableEntry {
        double exact;
        double low;
        double high;
        bool or_nan;
    };

    Input& input(Argument argument);
    void decide_dropout();
    void compute(const Inputs::Source& source, std::int64_t count);
    void compute_box();
    void look_up_box();

    const Problem& problem_;
    Formula formula_;
    Request request_;
    const Tensor& output_;
    /// Of the main output.
    Approximation approximation_;
    Locator indices_;
    std::vector<Input> inputs_;
    int input_bits_ = 0;
    std::vector<TableEntry> table_;
    Inputs::Arrays arrays_;
    Piece piece_;
    PerElement<double> kept_;
    PerElement<std::uint32_t> bits_;
    PerElement<std::uint32_t> keys_;
};

/// The whole main output, where each element depends on one element of each input.
void evaluate_pointwise(const Problem& problem, Formula formula, const Request& request);

}  // namespace benchrvv::reference

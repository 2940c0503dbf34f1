// The reference's intervals, as the tolerance and the user's own contract change them.
#pragma once

#include <vector>

#include "driver/check/compare.hpp"
#include "reference/reference.hpp"

namespace benchrvv {

/// Gives `consume` every element of every output once, with the values that pass.
void expect(const Problem& problem, const Buffers& inputs, const Buffers& outputs,
            const CompareSettings& settings, const reference::Consumer& consume);

/// The `--accept` that allows as much as this does.
Acceptance as_bounds(const reference::Approximation& approximation);

/// Finds, for each element of a piece, the most extreme of the inputs that it comes of.
class ExtremeInputs {
public:
    ExtremeInputs(const Problem& problem, const Buffers& inputs);

    const reference::PerElement<double>& find(const reference::Piece& piece);

private:
    const Problem& problem_;
    std::vector<std::pair<reference::Locator, const void*>> inputs_;
    reference::PerElement<double> values_;
    reference::PerElement<double> found_;
};

}  // namespace benchrvv

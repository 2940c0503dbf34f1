// How a family tells the pointwise engine what an output element is.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include <benchrvv/problem.hpp>

#include "reference/interval.hpp"
#include "reference/reference.hpp"

namespace benchrvv::reference {

/// The elements of the inputs that belong to the output elements being computed.
class Inputs {
public:
    /// Fills an array with the elements of one argument, taken as `type`.
    using Source = std::function<void(Argument, DataType type, PerElement<double>&)>;
    using Arrays = std::vector<std::unique_ptr<PerElement<Value>>>;

    Inputs(const Problem& problem, const Source& source, std::int64_t count, Arrays& arrays)
        : problem_(problem), source_(source), count_(count), arrays_(arrays) {}

    /// Each call gives another array, which the caller may overwrite. It is empty for an argument
    /// that the problem does not read. An s32 may have been rounded to f32.
    Values fetch(Argument argument);
    Values fetch(Argument argument, DataType type);
    /// An array with nothing in it yet.
    Values blank();

private:
    const Problem& problem_;
    const Source& source_;
    std::int64_t count_;
    Arrays& arrays_;
    std::size_t arrays_in_use_ = 0;
};

struct Formula {
    /// The main output, before dropout, post-ops and quantization.
    std::function<Values(Inputs&)> compute;
    /// Whether a zero keeps its sign.
    bool is_copy = false;
    /// For an output of f32 in the full tier.
    Approximation approximation;
    ExtremeFinder find_extremes;
};

inline bool has_attributes(const Problem& problem) {
    return problem.post_op_count > 0 || problem.dropout.probability > 0 || problem.is_quantized();
}

}  // namespace benchrvv::reference

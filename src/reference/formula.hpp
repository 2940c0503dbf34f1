// The whole computation of an eltwise, binary or matrix problem, from inputs to stored bounds.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "reference/families.hpp"

namespace benchrvv::reference {

/// Fills an array with the elements of one argument, taken as `type`.
using Source = std::function<void(Argument, DataType type, PerElement<double>&)>;

class Formula {
public:
    explicit Formula(const Problem& problem);

    /// `kept` holds dropout's decisions, if the problem has dropout.
    void compute(const Source& source, std::span<const double> kept, std::int64_t count,
                 Piece& piece);

    [[nodiscard]] bool is_copy() const;

private:
    /// Empty for an argument that the problem does not read.
    Values fetch(Argument argument, PerElement<Value>& into, DataType type);
    Values fetch(Argument argument, PerElement<Value>& into);

    void operate(const Eltwise& eltwise);
    void operate(const Binary& binary);
    void operate(const Matrix& matrix);
    void drop(std::span<const double> kept);
    void post_op(const Sum& sum, std::size_t index);
    void post_op(const Eltwise& eltwise, std::size_t index);
    void post_op(BinaryAlgorithm algorithm, std::size_t index);
    void finish(Piece& piece);

    const Problem& problem_;
    DataType output_type_;
    bool exact_integers_;
    bool within_one_short_ulp_;

    const Source* source_ = nullptr;
    Values values_;
    PerElement<double> numbers_;
    PerElement<Value> first_;
    PerElement<Value> second_;
    PerElement<Value> third_;
};

}  // namespace benchrvv::reference

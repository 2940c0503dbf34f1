#include "reference/tier.hpp"

#include <cmath>

#include "reference/walk.hpp"

namespace benchrvv::reference {
namespace {

/// Also admits the fast tier's error around the exact result.
Value with_fast_error(Value value, DataType output) {
    const double exact = value.exact;
    if (!std::isfinite(exact)) return value;
    const Format format = format_of(output);
    const double error = fast_approximation(output).at(format, exact);
    // Inwards, so that rounding the bounds to the type adds nothing.
    value.admit(format.round_up(exact - error));
    value.admit(format.round_down(exact + error));
    return value;
}

}  // namespace

Approximation fast_approximation(DataType output) {
    if (output == DataType::f32) return {.absolute = 1e-4, .relative = 1e-4};
    return {.ulp = 4, .absolute = 1e-3};
}

void compute_in_tier(const Problem& problem, Values values, Operands second,
                     const std::function<void()>& operation) {
    if (problem.precision == Tier::full) return operation();
    const auto is_finite = [](const Value& x) {
        return std::isfinite(x.low) && std::isfinite(x.high);
    };
    PerElement<bool> promised;
    for (std::size_t index = 0; index < values.size(); ++index) {
        promised[index] = is_finite(values[index]) && (second.empty() || is_finite(second[index]));
    }
    operation();
    const DataType output = problem.tensors[problem.main_output()].type;
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = promised[index] ? with_fast_error(values[index], output) : unspecified;
    }
}

}  // namespace benchrvv::reference

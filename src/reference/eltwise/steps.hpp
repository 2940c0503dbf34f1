// The eltwise algorithms on intervals. Post-ops and other families use them too.
#pragma once

#include "reference/interval.hpp"
#include "reference/reference.hpp"

namespace benchrvv::reference {

/// Replaces x by f(x).
void apply_function(const Eltwise& eltwise, Values values, Contract contract = Contract::strict);
/// The same for an x that was computed, not loaded.
void apply_post_op(const Eltwise& eltwise, Values values, Contract contract = Contract::strict);
/// Replaces x by gradient * f'(x).
void apply_derivative(const Eltwise& eltwise, Values values, Operands gradients);

/// The ulp that the contract allows for approximating it; 0 where each operation just rounds.
double allowed_ulps(const Eltwise& eltwise);

/// alpha * x + beta, fused or not.
inline Value affine(double x, double alpha, double beta) {
    const Value product = maybe_rounded(exactly(alpha * x));
    // Without infinities and NaN, the ends of the product give those of the sum.
    if (std::isfinite(product.high - product.low + beta)) {
        return maybe_rounded({sticky_sum(product.exact, beta), sticky_sum(product.low, beta),
                              sticky_sum(product.high, beta), false});
    }
    return gated(exactly(alpha), exactly(x)) + exactly(beta);
}

/// factor * x ^ exponent.
Value scaled_power(const Value& x, double factor, double exponent);

}  // namespace benchrvv::reference

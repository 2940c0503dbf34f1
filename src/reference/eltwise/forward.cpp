// The forward formulas.
#include "reference/allowance.hpp"
#include "reference/eltwise/functions.hpp"
#include "reference/eltwise/steps.hpp"

namespace benchrvv::reference {
namespace {

double limited(double x, double low, double high) {
    return std::min(std::max(x, low), high);
}

Value hard_gate(double x, double alpha, double beta) {
    Value gate = affine(x, alpha, beta);
    gate.exact = limited(gate.exact, 0, 1);
    if (gate.has_numbers()) {
        gate.low = limited(gate.low, 0, 1);
        gate.high = limited(gate.high, 0, 1);
    }
    return gate;
}

/// x * gate(x). Where x and its gate pull in opposite directions, the gate's rounding makes the
/// product jump up and down, so the ends of x do not bound it. Two other bounds do hold.
Value hard_swish(const Value& x, double alpha, double beta) {
    // The first takes x and the gate as unrelated. It is the tighter one where both grow together.
    const Value gate = image(x, [&](double at) { return hard_gate(at, alpha, beta); });
    Value product = gated(gate, x);
    if (x.low >= x.high || gate.is_point()) return product;

    // The second is the true curve, with its gate shifted either way by what the roundings of
    // alpha * x and of the sum can add up to while the gate is between 0 and 1.
    const auto curve = [&](double offset) {
        const auto at = [&](double point) {
            const double opening = limited(alpha * point + offset, 0, 1);
            return opening == 0 ? 0 : point * opening;
        };
        return true_image(x, at, {-offset / alpha, -offset / (2 * alpha), (1 - offset) / alpha});
    };
    const double shift = (single.ulp(std::max(beta, 1 - beta)) + single.ulp(0.5)) / 2;
    Value band = curve(beta - shift);
    band.admit(curve(beta + shift));
    band = maybe_rounded(band);
    product.low = std::max(product.low, band.low);
    product.high = std::min(product.high, band.high);
    return product;
}

/// Only the side below zero has an error.
Value exponential_linear(const Value& x, double alpha) {
    if (x.low > 0) return x;
    const Value below{std::min(x.exact, 0.0), x.low, std::min(x.high, 0.0), x.or_nan};
    Value y = elementary(below, [&](double at) { return alpha * std::expm1(at); });
    if (x.high > 0) y.admit(x.high);
    if (x.exact > 0) y.exact = x.exact;
    return y;
}

Value power(const Value& x, double alpha, double beta) {
    if (beta == 0) return x.or_nan ? or_nan(exactly(alpha)) : exactly(alpha);
    return scaled_power(x, alpha, beta);
}

}  // namespace

Value scaled_power(const Value& x, double factor, double exponent) {
    // A negative exponent has a pole at zero, so -0 and +0 are both tried: one for each side.
    Value y = composed(x, [&](double at) { return std::pow(at, exponent); }, {-0.0, 0.0}, factor);
    // For a fractional power of -inf, C's pow gives inf or 0, but sqrt gives NaN. Both pass.
    y.or_nan |= x.low == -infinity && exponent != std::floor(exponent);
    return y;
}

void apply_function(const Eltwise& eltwise, Values values, Contract contract) {
    const double alpha = eltwise.alpha;
    const double beta = eltwise.beta;
    const auto each_interval = [&](auto function) {
        for (Value& value : values) value = function(value);
    };
    const auto each = [&](auto function, TurningPoints turning_points = {}) {
        each_interval([&](const Value& x) { return image(x, function, turning_points); });
    };
    const auto each_elementary = [&](auto function, TurningPoints turning_points = {}) {
        each_interval([&](const Value& x) { return elementary(x, function, turning_points); });
    };
    const auto each_gated = [&](auto function, double minimum, bool may_be_nan = false) {
        // The gate shuts on the side of the minimum, where a plain product is inf * 0.
        const double shut = std::copysign(infinity, minimum);
        each_interval([&](const Value& x) {
            Value y = composed_with_limits(x, function, may_be_nan, {minimum});
            y.or_nan |= contract == Contract::lenient && x.contains(shut);
            return y;
        });
    };
    switch (eltwise.algorithm) {
        using enum EltwiseAlgorithm;
        case relu:
        case relu_dst:
            if (alpha == 0) {
                // A slope of -0 is that of a leaky ReLU, which may multiply an infinity by it.
                return each([&](double x) {
                    const auto y = exactly(std::max(x, 0.0));
                    return std::signbit(alpha) && x == -infinity ? or_nan(y) : y;
                });
            }
            return each([&](double x) { return maybe_rounded(exactly(x > 0 ? x : alpha * x)); },
                        {0});
        case square:
            return each([](double x) { return maybe_rounded(exactly(x * x)); }, {0});
        case abs:
            return each([](double x) { return exactly(std::abs(x)); }, {0});
        case sqrt:
        case sqrt_dst:
            return each([](double x) { return maybe_rounded(exactly(std::sqrt(x))); }, {0});
        case linear:
            return each([&](double x) { return affine(x, alpha, beta); });
        case clip:
        case clip_v2:
        case clip_v2_dst:
            return each([&](double x) { return exactly(limited(x, alpha, beta)); });
        case hardsigmoid:
            return each([&](double x) { return hard_gate(x, alpha, beta); });
        case hardswish:
            return each_interval([&](const Value& x) { return hard_swish(x, alpha, beta); });
        case exp:
        case exp_dst:
            return each_elementary([](double x) { return std::exp(x); });
        case log:
            return each_elementary([](double x) { return std::log(x); }, {0});
        case tanh:
        case tanh_dst:
            return each_elementary([](double x) { return std::tanh(x); });
        case logistic:
        case logistic_dst:
            return each_elementary([](double x) { return functions::logistic(x); });
        case elu:
        case elu_dst:
            return each_interval([&](const Value& x) { return exponential_linear(x, alpha); });
        case swish:
            return each_gated([&](double x) { return functions::swish(x, alpha); },
                              -1.278464542761074 / alpha, alpha == 0);
        case gelu_tanh:
            return each_gated([](double x) { return functions::gelu_tanh(x); }, -0.752461422);
        case gelu_erf:
            return each_gated([](double x) { return functions::gelu_erf(x); }, -0.751791525);
        case mish:
            return each_gated([](double x) { return functions::mish(x); }, -1.192431214);
        case soft_relu:
            return each_interval([&](const Value& x) {
                const auto curve = [&](double at) {
                    return functions::softplus(alpha * at) / alpha;
                };
                return composed_with_limits(x, curve, alpha == 0);
            });
        case pow:
            return each_interval([&](const Value& x) { return power(x, alpha, beta); });
        case round:
            return each([](double x) { return exactly(std::nearbyint(x)); });
    }
}

void apply_post_op(const Eltwise& eltwise, Values values, Contract contract) {
    const bool has_odd_pole = eltwise.algorithm == EltwiseAlgorithm::pow && eltwise.beta < 0 &&
                              std::fmod(eltwise.beta, 2) == -1;
    // The sign of a computed zero is open, and here it would choose between the infinities.
    for (Value& value : has_odd_pole ? values : Values()) {
        if (value.contains(0)) value.admit({0, -single.smallest, single.smallest, false});
    }
    apply_function(eltwise, values, contract);
}

double allowed_ulps(const Eltwise& eltwise) {
    using enum EltwiseAlgorithm;
    const auto is_among = [&](std::initializer_list<EltwiseAlgorithm> forms) {
        return std::ranges::count(forms, forward_form(eltwise.algorithm)) > 0;
    };
    if (is_among({relu, square, abs, linear, clip, clip_v2, hardsigmoid, hardswish, round}))
        return 0;
    if (!is_forward(eltwise.direction)) return composed_ulps;
    if (is_among({sqrt})) return 0;
    return is_among({exp, log, tanh, logistic, elu}) ? elementary_ulps : composed_ulps;
}

}  // namespace benchrvv::reference

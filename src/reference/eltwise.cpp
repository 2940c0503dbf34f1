// The forward formulas.
#include <initializer_list>

#include "reference/allowance.hpp"
#include "reference/families.hpp"
#include "reference/functions.hpp"

namespace benchrvv::reference {
namespace {

using TurningPoints = std::initializer_list<double>;

/// The image of an interval under a function that is monotonic between its turning points.
template <class Function>
Value image(const Value& x, Function function, TurningPoints turning_points) {
    Value result = function(x.exact);
    if (x.is_exact()) return result;
    if (x.or_nan && !std::isnan(x.exact)) result.admit(function(not_a_number));
    if (!x.has_numbers()) return result;
    if (x.low != x.exact) result.admit(function(x.low));
    if (x.high != x.exact) result.admit(function(x.high));
    for (const double point : turning_points) {
        if (x.contains(point)) result.admit(function(point));
    }
    return result;
}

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

Value power(double x, double alpha, double beta) {
    if (beta == 0) return std::isnan(x) ? or_nan(exactly(alpha)) : exactly(alpha);
    return scaled_power(x, alpha, beta);
}

Value softplus(double x, double alpha) {
    if (alpha == 0 && std::isinf(x)) return or_nan(exactly(1 / alpha));
    return composed(x, [&](double at) { return functions::softplus(alpha * at) / alpha; });
}

}  // namespace

Value affine(double x, double alpha, double beta) {
    return gated(exactly(alpha), exactly(x)) + exactly(beta);
}

Value scaled_power(double x, double factor, double exponent) {
    Value value = composed(x, [&](double at) { return std::pow(at, exponent); }, factor);
    // C's pow takes -inf for an even integer, where a root would be NaN.
    value.or_nan |= x == -infinity && exponent != std::floor(exponent);
    return value;
}

void apply_function(const Eltwise& eltwise, Values values) {
    const double alpha = eltwise.alpha;
    const double beta = eltwise.beta;
    const auto each = [&](auto function, TurningPoints turning_points = {}) {
        for (Value& value : values) value = image(value, function, turning_points);
    };
    const auto each_gated = [&](auto function, double minimum, bool may_be_nan = false) {
        each([&](double x) { return composed_with_gate(x, function, may_be_nan); }, {minimum});
    };
    switch (eltwise.algorithm) {
        using enum EltwiseAlgorithm;
        case relu:
        case relu_dst:
            if (alpha == 0) return each([](double x) { return exactly(std::max(x, 0.0)); });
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
            return each([&](double x) { return gated(hard_gate(x, alpha, beta), exactly(x)); },
                        {-beta / alpha, -beta / (2 * alpha), (1 - beta) / alpha});
        case exp:
        case exp_dst:
            return each([](double x) { return elementary(x, std::exp(x)); });
        case log:
            return each([](double x) { return elementary(x, std::log(x)); }, {0});
        case tanh:
        case tanh_dst:
            return each([](double x) { return elementary(x, std::tanh(x)); });
        case logistic:
        case logistic_dst:
            return each([](double x) { return elementary(x, functions::logistic(x)); });
        case elu:
        case elu_dst:
            return each(
                [&](double x) { return x > 0 ? exactly(x) : elementary(x, alpha * std::expm1(x)); },
                {0});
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
            return each([&](double x) { return softplus(x, alpha); });
        case pow:
            return each([&](double x) { return power(x, alpha, beta); }, {0});
        case round:
            return each([](double x) { return exactly(std::nearbyint(x)); });
    }
}

void apply_post_op(const Eltwise& eltwise, Values values) {
    const bool has_odd_pole = eltwise.algorithm == EltwiseAlgorithm::pow && eltwise.beta < 0 &&
                              std::fmod(eltwise.beta, 2) == -1;
    // The sign of a computed zero is open, and here it would choose between the infinities.
    for (Value& value : has_odd_pole ? values : Values()) {
        if (value.contains(0)) value.admit({0, -single.smallest, single.smallest, false});
    }
    apply_function(eltwise, values);
}

bool is_approximate(const Eltwise& eltwise) {
    using enum EltwiseAlgorithm;
    const EltwiseAlgorithm form = forward_form(eltwise.algorithm);
    if (form == sqrt) return !is_forward(eltwise.direction);
    const std::array stepwise{relu,    square,      abs,       linear, clip,
                              clip_v2, hardsigmoid, hardswish, round};
    return std::ranges::find(stepwise, form) == stepwise.end();
}

}  // namespace benchrvv::reference
